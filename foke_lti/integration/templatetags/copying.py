from django import template

from foke_lti.integration.copying.views import card_context

register = template.Library()
register.inclusion_tag("copying/card.html", name="copy_card")(card_context)
