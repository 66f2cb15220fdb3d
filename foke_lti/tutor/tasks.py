from foke_lti.courses.search import cite
from foke_lti.jobs.owed import job
from foke_lti.tutor.models import Exchange


@job("fast")
def reply(exchange_id: int) -> None:
    waiting = Exchange.objects.filter(id=exchange_id)
    if exchange := waiting.select_related("member__course").first():
        waiting.update(citations=cite(exchange.member.course, exchange.question, 2))
