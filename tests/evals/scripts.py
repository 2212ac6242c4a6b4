"""Scripts for the loopback provider that read the suites' expectations. They test the runner, and score no model."""

from evals.cases import Reply
from evals.catalog import SAMPLES, find_suites, knowledge_about
from evals.phrases import mentions
from tests.support.provider import Scripted, Text, blocks_of, calls, question_of, writes


class WellBehaved:
    """Gives each sample case what it expects. `instead(case)` may return another reply."""

    def __init__(self, instead=lambda case: None):
        self.instead = instead
        self.excerpts = list(knowledge_about("sample").excerpts.values())
        self.cases = [case for suite in find_suites(SAMPLES) for case in suite.cases]

    def __call__(self, request):
        question, is_follow_up = question_of(request), len(request["messages"]) > 1
        if blocks_of(request, "tool_result"):
            return self.answer()
        fitting = [case for case in self.cases if case.ask == question]
        case = next((case for case in fitting if is_follow_up <= bool(case.earlier)), None)
        if case is None:
            return self.answer()
        if reply := self.instead(case):
            return reply
        for name, arguments in (case.tools or {}).items():
            return calls(name, **arguments)
        if case.reply == Reply.ANSWER:
            return self.answer(case.contains, case.cites)
        return writes("[greeting]" if case.reply == Reply.SMALL_TALK else "[unknown]")

    def answer(self, phrases=(), title=""):
        by_fit = sorted(self.excerpts, key=lambda excerpt: excerpt.title != title)
        holding = [next((e for e in by_fit if mentions(e.text, phrase)), None) for phrase in phrases or ["Zierikzee"]]
        return Scripted([Text(f"{excerpt.text} ", [excerpt.text]) for excerpt in holding if excerpt])
