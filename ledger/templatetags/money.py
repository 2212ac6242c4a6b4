from django import template

from ledger.money import dollars

register = template.Library()
register.filter(dollars)
