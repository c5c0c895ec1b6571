"""Train the ranking of developments, and score it on affairs and topics that it has not seen.

Usage: python training/developments/train.py DATA_FOLDER
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import examples
import heads
from examples import Example, Topic
from heads import Table
from networks import fit_network
from wording_models import WordingTrainer

from newsloom.developments.model import Model
from newsloom.developments.ranking import Developments
from newsloom.developments.wording import Wording
from newsloom.evaluation import affairs as affair_scores
from newsloom.evaluation import timelines as timeline_scores
from newsloom.extracts.budget import Budget
from newsloom.summaries.brief import brief_of
from newsloom.timelines.request import Request
from newsloom.timelines.selection import choose_entries

FOLDS = 5


def folds_of(affairs: Sequence[Example]) -> list[int]:
    """Affairs that share an article share a fold."""
    folds, of_text = [], {}
    for number, example in enumerate(affairs):
        texts = [article.text for article in example.affair.articles]
        folds.append(next((of_text[text] for text in texts if text in of_text), number % FOLDS))
        of_text |= dict.fromkeys(texts, folds[-1])
    return folds


def fit_wordings(data: Path, affairs: Sequence[Example]) -> list[Wording]:
    """One without each fold, and then one from all the affairs."""
    trainer, folds = WordingTrainer(data, affairs), folds_of(affairs)
    return [
        trainer.fit([at for at, fold in enumerate(folds) if fold != out])
        for out in range(FOLDS + 1)
    ]


def affair_tables(affairs: Sequence[Example], wordings: Sequence[Wording]) -> list[list[Table]]:
    """Each affair and its variants, worded by models that never saw it, as in use."""
    return [
        [Table.of(each, Model(wordings[fold])) for each in (own, *examples.variants(own.affair))]
        for own, fold in zip(affairs, folds_of(affairs), strict=True)
    ]


def week_tables(data: Path, affairs: Sequence[Example], wordings: Sequence[Wording]) -> list[Table]:
    english = [Table.of(each, Model(wordings[-1])) for each in examples.weeks(data)]
    chinese = examples.chinese_weeks(data, [each.affair for each in affairs])
    # The last model has learned these affairs' very sentences; the others have, but less so.
    return english + [
        Table.of(each, Model(wordings[at % FOLDS])) for at, each in enumerate(chinese)
    ]


def train(
    affairs: Sequence[Example],
    tables: Sequence[list[Table]],
    weeks: Sequence[Table],
    topics: Sequence[Topic],
    wordings: Sequence[Wording],
) -> tuple[Model, list[tuple[Example, Developments]], list[tuple[Topic, Developments]]]:
    """The model; and each affair and topic, as judged by networks that were trained without it."""
    folds, models = folds_of(affairs), [Model(wording) for wording in wordings]
    for out, model in enumerate(models):
        kept = [
            each for own, fold in zip(tables, folds, strict=True) if fold != out for each in own
        ]
        model.networks.update(heads.fit_affairs(kept))
    final = models[-1]
    final.networks["period"] = heads.fit_periods(weeks)
    seen = [
        Developments(each.contenders, Model(final.wording, {**final.networks})) for each in topics
    ]
    days = [
        heads.affair_days(own[0], models[fold].networks)
        for own, fold in zip(tables, folds, strict=True)
    ]
    topic_days = [heads.topic_days(*pair) for pair in zip(topics, seen, strict=True)]
    entries = [heads.topic_entries(*pair) for pair in zip(topics, seen, strict=True)]

    def fit_timelines(
        model: Model, *, fold_out: int | None = None, topic_out: int | None = None
    ) -> None:
        rows = [rows for (_, rows), fold in zip(days, folds, strict=True) if fold != fold_out]
        rows += [rows for at, own in enumerate(topic_days) if at != topic_out for rows in own]
        model.networks["day"] = fit_network(list(days[0][0]), ["chosen"], rows, ridge=60, steps=300)
        rows = [rows for at, rows in enumerate(entries) if at != topic_out]
        names = heads.entry_features(seen[0])
        model.networks["entry"] = fit_network(names, ["overlap"], rows, ridge=10, steps=300)

    for fold, model in enumerate(models):
        fit_timelines(model, fold_out=fold)
    for at, found in enumerate(seen):
        fit_timelines(found.model, topic_out=at)
    judged = [
        (each, Developments(each.contenders, models[fold]))
        for each, fold in zip(affairs, folds, strict=True)
    ]
    return final, judged, list(zip(topics, seen, strict=True))


def report_affairs(judged: Sequence[tuple[Example, Developments]]) -> None:
    briefs, timelines = [], []
    for example, found in judged:
        brief = brief_of(found, Budget(**affair_scores.summary_budget(example.affair)))
        briefs.append(brief.sentences if brief else ())
        entries = choose_entries(found, Request(affair_scores.TIMELINE_DATES, 1))
        timelines.append([sentence for entry in entries for sentence in entry.sentences])
    for row in affair_scores.score_table([each.affair for each, _ in judged], briefs, timelines):
        print("Affairs, cross-validated:", _rounded(row))


def report_topics(judged: Sequence[tuple[Topic, Developments]]) -> None:
    for name in dict.fromkeys(topic.data_set for topic, _ in judged):
        own = [(r, found) for t, found in judged if t.data_set == name for r in t.references]
        made = [
            timeline_scores.dated_texts(choose_entries(found, r.request(use_keywords=False)))
            for r, found in own
        ]
        ignored = timeline_scores.read_stopwords(None)
        rows = timeline_scores.score_table(made, [r for r, _ in own], stopwords=ignored)
        print(f"{name}, leaving one topic out:", _rounded(rows[-1]))


def _rounded(row: dict) -> dict:
    return {
        key: round(value, 3) if isinstance(value, float) else value for key, value in row.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    affairs = list(examples.affairs(data))
    wordings, topics = fit_wordings(data, affairs), list(examples.topics(data))
    tables, weeks = affair_tables(affairs, wordings), week_tables(data, affairs, wordings)
    model, judged_affairs, judged_topics = train(affairs, tables, weeks, topics, wordings)
    model.save()
    report_affairs(judged_affairs)
    report_topics(judged_topics)


if __name__ == "__main__":
    main()
