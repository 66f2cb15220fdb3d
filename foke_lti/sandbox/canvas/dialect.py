from foke_lti.sandbox.canvas import content, launch, registration, scores
from foke_lti.sandbox.canvas.names import ISSUER, new_id
from foke_lti.sandbox.dialect import Dialect

CANVAS = Dialect(
    issuer=lambda site: ISSUER,
    new_id=new_id,
    configuration=registration.configuration,
    register=registration.register,
    open_tool=launch.open_tool,
    pick_content=launch.pick_content,
    review=launch.review,
    login_fields=launch.login_fields,
    claims=launch.claims,
    languages={"en": "English", "es-ES": "Español"},
    id_token_seconds=3600,
    stale_launch_error="launch_no_longer_valid",
    storage_frame="post_message_forwarding",
    accept_items=content.accept_items,
    teacher_edited=scores.teacher_edited,
)
