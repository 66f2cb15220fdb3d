import pytest
from playwright.sync_api import expect

from foke_lti.sandbox import api
from tests.support.browser import tab
from tests.support.sandbox import invitation_url

ASK = """([frame, message]) => new Promise((resolve) => {
    addEventListener("message", (event) => resolve(event.data), {once: true});
    (frame ? parent.frames[frame] : parent).postMessage(message, "*");
})"""


@pytest.mark.parametrize("dialect", ["canvas"])
def test_an_admin_a_teacher_and_a_student_in_a_browser(browser, lms_site, probe):
    course = api.add_course(lms_site)
    api.enrol(course, "Teacher One", "teacher")
    api.enrol(course, "Student One")
    student = api.enrol(course, "Student Two", simulated=True)
    probe.items = [{"type": "ltiResourceLink", "title": "Essay", "lineItem": {"scoreMaximum": 9}}]
    with tab(browser) as page:
        tool = page.frame_locator("#tool")
        page.goto(api.page_url("admin", lms_site.pk))
        page.get_by_label("Registration URL").fill(f"{probe.url}/register")
        page.get_by_role("button", name="Register").click()
        page.get_by_text("Client ID").wait_for()

        page.get_by_role("link", name="Sandbox LMS").click()
        page.get_by_role("link", name="Enter as teacher").click()
        page.get_by_role("link", name="Add from Probe").click()
        tool.get_by_role("button", name="Add").click()
        page.get_by_role("button", name="Publish Essay").click()
        page.get_by_role("link", name="Grades").click()
        page.get_by_role("row", name="Student Two").get_by_role("link").click()
        page.get_by_label("Grade out of 9").fill("7.5")
        page.get_by_label("New comment").fill("<b>Good</b>")
        page.get_by_role("button", name="Save grade").click()

        page.get_by_role("link", name="Switch").click()
        page.get_by_label("Student").select_option(label="Student Two (simulated)")
        page.get_by_role("button", name="Enter as student").click()
        page.get_by_role("link", name="Essay").click()
        tool.get_by_text("Launched").wait_for()
        assert probe.claims["sub"] == student.person.lti_id

        def ask(frame, subject, **fields):
            message = {"subject": subject, "message_id": "m", **fields}
            return page.frame("tool").evaluate(ASK, [frame, message])

        storage = probe.posted["lti_storage_target"]
        assert ask(storage, "lti.get_data", key="k")["value"] is None
        ask(storage, "lti.put_data", key="k", value="v")
        reply = {"subject": "lti.get_data.response", "message_id": "m", "key": "k", "value": "v"}
        assert ask(storage, "lti.get_data", key="k") == reply
        ask(None, "lti.frameResize", height=2000)
        assert page.locator("#tool").bounding_box()["height"] == 2000

        page.get_by_role("link", name="Grades").click()
        expect(page.locator("main")).to_contain_text("7.50 / 9")
        expect(page.locator(".comment")).to_have_text("<b>Good</b>")


@pytest.mark.parametrize("dialect", ["moodle"])
def test_pages_refuse_what_the_person_may_not_do(school, probe, homework, visitor, foke_url):
    other = api.enrol(school.course, "Student Two")
    grade = api.edit_grade(homework, other, 13, "Private")
    me, cell = school.student.pk, (grade.column_id, grade.person_id)
    assert "Private" not in visitor.get(api.page_url("grades", me)).text
    assert not visitor.review(school.student, grade).ok
    assert not visitor.start_deep_linking(school.student).ok
    assert not visitor.request("POST", api.page_url("copy", me)).ok
    assert not visitor.request("POST", api.page_url("grade", me, *cell), data={"score": 1}).ok

    edit = api.page_url("grade", school.teacher.pk, *cell)
    for typed in ["21", "nan", "ten"]:
        assert "from 0 to 20" in visitor.request("POST", edit, data={"score": typed}).text
    assert not visitor.request("POST", edit, data={"score": 1}, headers={"Origin": probe.url}).ok
    assert api.grade_of(homework, other).score == 13
    assert visitor.get(f"{foke_url}/sandbox/").url == api.page_url()

    visitor.get(api.page_url("course", school.teacher.pk))
    assert "Algebra (copy)" in visitor.submit("//form[contains(@action, 'copy')]").text


@pytest.mark.parametrize("dialect", ["canvas"])
def test_canvas_installs_fokes_json_configuration(lms_site, visitor):
    registered = api.register_tool(lms_site, invitation_url())
    visitor.get(api.page_url("admin", lms_site.pk))
    form = "//form[.//input[@name='config_url']]"
    visitor.submit(form, {"config_url": registered.jwks_url.replace("jwks", "canvas.json")})
    pasted = api.current_tool(lms_site)
    assert pasted != registered
    assert (pasted.login_url, pasted.placements) == (registered.login_url, registered.placements)
    assert "not a Canvas tool" in visitor.submit(form, {"config_url": registered.jwks_url}).text
