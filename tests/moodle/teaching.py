"""What teachers and students do in a Moodle course's own pages."""

from playwright.sync_api import expect


def launch(session, course, name):
    """Opens an activity from the course page, and returns FOKE's frame."""
    session.open("course/view.php", id=course)
    session.submit(f"#region-main .activityname a:has-text('{name}')")
    return frame_of(session)


def frame_of(session):
    tool = session.page.frame_locator("#contentframe")
    tool.locator("body[data-role]").wait_for()
    return tool


def set_editing(teacher, on):
    switch = teacher.page.locator("input[name=setmode]")
    if switch.is_checked() != on:
        teacher.submit("input[name=setmode]")


def new_activity(teacher, course, tool_name):
    """Finds FOKE in the activity chooser, and stops at the activity's form."""
    page = teacher.open("course/view.php", id=course)
    set_editing(teacher, True)
    page.locator("[data-action=open-chooser]").last.click()
    teacher.submit(f".modchooser .tab-pane.active a:has-text('{tool_name}')")
    return page


def select_content(teacher):
    teacher.page.get_by_role("button", name="Select content").click()
    return teacher.page.frame_locator("#contentitem-page-iframe")


def save_activity(teacher):
    expect(teacher.page.locator("#contentitem-page-iframe")).to_have_count(0, timeout=60_000)
    teacher.settle()
    teacher.press("Save and return to course")
    assert "/course/view.php" in teacher.page.url
    set_editing(teacher, False)


def activities(session, course):
    page = session.open("course/view.php", id=course)
    names = page.locator("#region-main .modtype_lti [data-activityname]")
    return [name.get_attribute("data-activityname") for name in names.all()]


def unenrol(teacher, course, name):
    page = teacher.open("user/index.php", id=course)
    row = page.get_by_role("row", name=name)
    row.locator("[data-action=unenrol]").click()
    page.get_by_role("dialog").get_by_role("button", name="Unenrol").click()
    row.wait_for(state="detached")
