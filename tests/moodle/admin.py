"""What an admin does in Moodle's pages."""

from playwright.sync_api import expect

from tests.moodle.session import parameter


def register_tool(admin, invitation, name):
    """Follows docs/lti.md, and returns the tool's id. `name` tells it from other runs' tools."""
    page = admin.open("mod/lti/toolconfigure.php")
    page.locator("#tool-url").fill(invitation)
    page.get_by_role("button", name="Add LTI Advantage").click()
    dialog = page.frame_locator("#external-registration-container iframe")
    dialog.get_by_role("button", name="Back to the LMS").click()
    cards = page.locator(".tool-card").filter(has=page.locator(".activate"))
    expect(page.locator("#external-registration-container")).to_be_hidden()
    admin.settle()
    tool = max(cards.evaluate_all("cards => cards.map(card => Number(card.dataset.typeId))"))
    card = page.locator(f".tool-card[data-type-id='{tool}']")
    card.get_by_role("link", name="Activate").click()
    card.get_by_text("Active", exact=True).wait_for()

    _edit_tool(admin, tool)
    page.locator("#id_lti_typename").fill(name)
    page.locator("#id_lti_coursevisible").select_option(
        label="Show in activity chooser and as a preconfigured tool"
    )
    admin.press("Save changes")
    return tool


def share_names(admin, tool, when):
    page = _edit_tool(admin, tool)
    for field in ("#id_lti_sendname", "#id_lti_sendemailaddr"):
        page.locator(field).select_option(label=when)
    admin.press("Save changes")


def _edit_tool(admin, tool):
    page = admin.open("mod/lti/toolconfigure.php")
    admin.submit(f".tool-card[data-type-id='{tool}'] .edit")
    admin.expand_form()
    return page


def delete_tool(admin, tool):
    page = admin.open("mod/lti/toolconfigure.php")
    card = page.locator(f".tool-card[data-type-id='{tool}']")
    card.locator(".delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    card.wait_for(state="detached")


def add_course(admin, name, short_name):
    page = admin.open("course/edit.php")
    page.locator("#id_fullname").fill(name)
    page.locator("#id_shortname").fill(short_name)
    admin.press("Save and display")
    return parameter(page.url, "id")


def delete_course(admin, course):
    admin.open("course/delete.php", id=course)
    admin.press("Delete")
    admin.page.get_by_text("has been completely deleted").wait_for()


def add_users(admin, rows):
    """Rows of Moodle's user upload, which also enrols. Users who exist are only enrolled."""
    _upload_users(admin, rows)
    admin.page.locator("#id_uutype").select_option(label="Add new and update existing users")
    admin.press("Upload users")
    expect(admin.page.get_by_role("main")).to_contain_text("Errors: 0")


def delete_users(admin, usernames):
    _upload_users(admin, [{"username": name, "deleted": "1"} for name in usernames])
    admin.page.locator("#id_uutype").select_option(label="Update existing users only")
    admin.page.locator("#id_uuallowdeletes").select_option(label="Yes")
    admin.press("Upload users")
    expect(admin.page.get_by_role("main")).to_contain_text(f"deleted: {len(usernames)}")


def _upload_users(admin, rows):
    text = "\n".join(",".join(line) for line in [rows[0], *(row.values() for row in rows)])
    page = admin.open("admin/tool/uploaduser/index.php")
    page.get_by_role("button", name="Choose a file").click()
    page.locator(".fp-repo").get_by_text("Upload a file").click()
    admin.settle()
    page.locator("[name=repo_upload_file]").set_input_files(
        {"name": "users.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Upload this file").click()
    page.get_by_role("link", name="users.csv").wait_for()
    admin.press("Upload users")


def copy_course(admin, course, name, short_name):
    """Without people or their work. Moodle's cron makes the copy."""
    page = admin.open("backup/copy.php", id=course)
    page.locator("#id_fullname").fill(name)
    page.locator("#id_shortname").fill(short_name)
    admin.press("Copy and view")
    expect(page.get_by_role("row", name=short_name)).to_contain_text("Complete", timeout=300_000)
    admin.open("course/view.php", name=short_name)
    return page.evaluate("M.cfg.courseId")
