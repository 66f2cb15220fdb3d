from foke_lti.courses.search import cite
from foke_lti.jobs.owed import job
from foke_lti.tutor.models import Exchange


@job("fast")
def find(exchange_id: int) -> None:
    waiting = Exchange.objects.filter(id=exchange_id)
    if exchange := waiting.first():
        waiting.update(finding=cite(exchange.conversation.member.course, exchange.question, 2))
