"""One run's tool, course and people in a Moodle, which may hold those of other runs too."""

import secrets
from contextlib import ExitStack, contextmanager

from tests.moodle import admin, teaching
from tests.moodle.session import signed_in
from tests.support.browser import DESKTOP

TEACHER, ASSISTANT = "Teacher One", "Assistant One"
STUDENTS = ["Student One", "Student Two", "Student Three"]
# Moodle's short name for a non-editing teacher is "teacher".
ROLES = {TEACHER: "editingteacher", ASSISTANT: "teacher", **dict.fromkeys(STUDENTS, "student")}


class School:
    def __init__(self, admin_session, stack):
        self.admin, self._stack = admin_session, stack
        self.run = secrets.token_hex(3)
        self.tool_name = f"FOKE {self.run}"
        self._password = f"Aa1-{secrets.token_hex(12)}"
        self._sessions, self._usernames = {}, set()

    def register(self, invitation):
        self.tool = admin.register_tool(self.admin, invitation, self.tool_name)
        self._stack.callback(admin.delete_tool, self.admin, self.tool)

    def add_course(self, name, roles):
        short_name = f"{name} {self.run}"
        course = admin.add_course(self.admin, name, short_name)
        self._stack.callback(admin.delete_course, self.admin, course)
        self._enrol(short_name, roles)
        return course

    def copy_course(self, course, name, roles):
        short_name = f"{name} {self.run}"
        copy = admin.copy_course(self.admin, course, name, short_name)
        self._stack.callback(admin.delete_course, self.admin, copy)
        self._enrol(short_name, roles)
        return copy

    def _enrol(self, short_name, roles):
        rows = [
            {
                "username": self._username(name),
                "password": self._password,
                "firstname": name.split()[0],
                "lastname": name.split()[1],
                "email": f"{self._username(name)}@example.com",
                "course1": short_name,
                "role1": role,
            }
            for name, role in roles.items()
        ]
        admin.add_users(self.admin, rows)
        self._usernames |= {row["username"] for row in rows}

    def session(self, name, viewport=DESKTOP):
        """Each person has a browser profile of their own, and stays signed in."""
        if name not in self._sessions:
            browser = self.admin.page.context.browser
            login = signed_in(browser, self.admin.site, self._username(name), self._password)
            self._sessions[name] = self._stack.enter_context(login)
        self._sessions[name].page.set_viewport_size(viewport)
        return self._sessions[name]

    def add_plain_link(self, course, name):
        """An activity with no content chosen, which opens FOKE's first page."""
        teacher = self.session(TEACHER)
        teaching.new_activity(teacher, course, self.tool_name).locator("#id_name").fill(name)
        teaching.save_activity(teacher)

    def picker(self, course):
        teaching.new_activity(self.session(TEACHER), course, self.tool_name)
        return teaching.select_content(self.session(TEACHER))

    def remove_users(self):
        if self._usernames:
            admin.delete_users(self.admin, sorted(self._usernames))

    def _username(self, name):
        return f"foke-{self.run}-{name.lower().replace(' ', '-')}"


@contextmanager
def opened(browser, site, username, password):
    """Whatever it adds to the site is deleted at the end."""
    with signed_in(browser, site.rstrip("/"), username, password) as session, ExitStack() as stack:
        school = School(session, stack)
        stack.callback(school.remove_users)
        yield school
