from foke_lti.sandbox.dialect import Dialect
from foke_lti.sandbox.moodle import content, launch, registration, scores
from foke_lti.sandbox.moodle.names import issuer, new_id

MOODLE = Dialect(
    issuer=issuer,
    new_id=new_id,
    configuration=registration.configuration,
    register=registration.register,
    open_tool=launch.open_tool,
    pick_content=launch.pick_content,
    review=launch.review,
    login_fields=launch.login_fields,
    claims=launch.claims,
    languages={"en": "English", "es": "Español"},
    id_token_seconds=60,
    stale_launch_error=None,
    storage_frame=None,
    accept_items=content.accept_items,
    teacher_edited=scores.teacher_edited,
)
