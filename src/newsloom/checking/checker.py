"""Judge each sentence of a draft by the source sentence that shares most of its words."""

from collections.abc import Sequence

from newsloom.checking.results import Entailment, Finding, Report, worst
from newsloom.errors import InputError
from newsloom.models import Article, Citation
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import terms


def check_draft(draft: str, sources: Sequence[Article], nli: Entailment | None) -> Report:
    passages = [
        (set(terms(article.text[start:end])), Citation.of(article, position, "text", start, end))
        for position, article in enumerate(sources)
        for start, end in sentence_spans(article.text)
    ]
    if not sentence_spans(draft):
        raise InputError("the draft is empty")
    if not passages:
        raise InputError("there are no sources with any text")
    findings = []
    for start, end in sentence_spans(draft):
        wanted = set(terms(draft[start:end]))
        found, citation = max(passages, key=lambda passage: len(wanted & passage[0]))
        if wanted <= found:
            findings.append(Finding(start, end, "stated", "The sources say this.", (citation,)))
        else:
            findings.append(Finding(start, end, "not_found", "The sources do not say this."))
    verdict = worst(finding.verdict for finding in findings)
    share = sum(finding.verdict == "stated" for finding in findings) / len(findings)
    return Report(verdict, int(share == 1), int(share == 1), share, tuple(findings))
