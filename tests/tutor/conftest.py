import pytest

from foke_core.language.chat import load_chat
from tests.support.llm import scripted_llm
from tests.support.people import Person, text_of


@pytest.fixture
def llm(settings, monkeypatch):
    """Ask for it after `small_course`, so that the course is not annotated."""
    with scripted_llm() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("FOKE_LLM", "openai:scripted")
        settings.FOKE_LLM = "openai:scripted"
        yield server
    load_chat.cache_clear()


class Asker(Person):
    def __init__(self, course, work, **fields):
        super().__init__(course, **fields)
        self.work = work

    def ask(self, question, *page, **fields):
        """The newest reply, once the workers are done."""
        name, *arguments = page or ["tutor"]
        assert self.post(name, {"question": question, **fields}, *arguments).status_code == 303
        self.work()
        [self.reply] = self.get(name, *arguments).xpath("//*[@id='live']")
        return text_of(self.reply).removeprefix(question)


@pytest.fixture
def student(small_course, work):
    return Asker(small_course, work, name="Ada Quillfeather", email="ada@example.edu")


@pytest.fixture
def teacher(small_course):
    return Person(small_course, "teacher")
