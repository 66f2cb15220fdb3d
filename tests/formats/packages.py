"""A small Canvas cartridge and Moodle backup, as their files."""

from tests.formats.samples import picture

CARTRIDGE = {
    "imsmanifest.xml": """<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
      <organizations><item identifierref="talk"><title>Say hello</title></item></organizations>
      <resources>
        <resource identifier="page" type="webcontent" href="wiki_content/cells.html"/>
        <resource identifier="notes" type="webcontent" href="web_resources/My%20notes.md"/>
        <resource identifier="gone" type="webcontent" href="web_resources/gone.pdf"/>
        <resource identifier="talk" type="imsdt_xmlv1p1"/>
      </resources></manifest>""",
    "wiki_content/cells.html": """<html><head><title>Cells</title></head><body><p>A cell.
      <img src="%24IMS-CC-FILEBASE%24/cell.png?canvas_download=1" alt="Its parts"></p></body>""",
    "web_resources/cell.png": picture(),
    "web_resources/My notes.md": "# Notes\n\nText.",
    "course_settings/rubrics.xml": """<rubrics xmlns="http://canvas.instructure.com/xsd/cccv1p0">
      <rubric><title>Lab</title><criteria><criterion><description>Units</description><ratings>
        <rating><description>All</description><points>5.0</points></rating>
        <rating><description>None</description><points>0.0</points></rating>
      </ratings></criterion></criteria></rubric></rubrics>""",
}


def _asked(slot, summary, answer, fraction, behaviour="deferredfeedback"):
    return f"""<question_attempt><slot>{slot}</slot><behaviour>{behaviour}</behaviour>
      <maxmark>1</maxmark><questionsummary>{summary}</questionsummary>
      <responsesummary>{answer}</responsesummary><steps>
        <step><sequencenumber>1</sequencenumber><fraction>{fraction}</fraction></step>
        <step><sequencenumber>0</sequencenumber><fraction>$@NULL@$</fraction></step>
      </steps></question_attempt>"""


def _stored(context, area, name, digest):
    return f"""<file><contenthash>{digest}</contenthash><contextid>{context}</contextid>
      <filearea>{area}</filearea><filepath>/</filepath><filename>{name}</filename></file>"""


# The attempt is the first of samples.GRADES, for a class two hours ahead of UTC.
BACKUP = {
    "moodle_backup.xml": "<moodle_backup/>",
    "questions.xml": "<question_categories/>",
    "users.xml": """<users><user id="6"><email>One@example.edu</email>
      <firstname>Léa</firstname><lastname>Un</lastname></user></users>""",
    "files.xml": f"""<files>{_stored(1, "content", "cell.png", "aa1")}
      {_stored(2, "content", "notes.md", "bb2")}
      {_stored(2, "submission_files", "essay.md", "bb2")}</files>""",
    "files/aa/aa1": picture(),
    "files/bb/bb2": "# Notes\n\nText.",
    "activities/page_1/page.xml": """<activity contextid="1"><page><name>Cells</name>
      <content>A cell. &lt;img src="@@PLUGINFILE@@/cell.png"&gt;</content></page></activity>""",
    "activities/resource_2/resource.xml": """<activity contextid="2">
      <resource><name>Notes</name></resource></activity>""",
    "activities/assign_3/grading.xml": """<areas><area><definitions><definition><name>Lab</name>
      <plugin_gradingform_rubric_definition><criteria><criterion><description>Units</description>
        <levels><level><score>0</score><definition>None</definition></level>
        <level><score>5</score><definition>All</definition></level></levels>
      </criterion></criteria></plugin_gradingform_rubric_definition>
      </definition></definitions></area></areas>""",
    "activities/quiz_4/quiz.xml": f"""<activity contextid="4"><quiz><name>Quiz</name><attempts>
      <attempt><userid>6</userid><state>finished</state><preview>0</preview>
        <timestart>1777791620</timestart><timefinish>1777792205</timefinish>
        {_asked(1, "Read this first.", "", "$@NULL@$", "informationitem")}
        {_asked(2, "What is 1/2 + 1/4?&#10;: 2/6; 3/4", "3/4", 1)}
        {_asked(3, "Solve x + 5 = 3.", "-2", 1)}
        {_asked(4, "Why does that work?", "It is a balance.", 0.75)}
      </attempt></attempts></quiz></activity>""",
}
