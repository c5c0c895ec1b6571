"""Random imports, refreshes, corrections, undos and removals. NEWSLOOM_WALKS=200 runs long."""

import os
import random
from collections import Counter
from dataclasses import replace

import pytest
from archive_state import bytes_of, everything, feed, leads
from news import SAMPLE

import newsloom as nl

WALKS = int(os.environ.get("NEWSLOOM_WALKS", "3"))
STEPS = 40


class Walk:
    """An archive, and what its user has a right to expect of it."""

    def __init__(self, archive, seed):
        self.archive, self.chance = archive, random.Random(seed)
        # Each row has a word of its own, by which it is followed through every change.
        self.rows = [
            replace(
                row, text=f"{row.text} qx{n}z.", url=f"https://news.example/{n}" if n % 3 else None
            )
            for n, row in enumerate(self.chance.sample(nl.read(SAMPLE), 45))
        ]
        self.undoable = []
        """For each change: its id, the archive before it, and whether only the user has acted."""
        self.fed, self.removed = set(), set()
        self.ids, self.retired = set(), set()

    def step(self):
        acts = {self.add: 4, self.refresh: 2, self.undo: 5, self.remove: 1}
        acts |= {self.merge: 2, self.split: 2, self.move: 2, self.rename: 2}
        (act,) = self.chance.choices(list(acts), list(acts.values()))
        act = act if self.archive.count() > 3 else self.add
        before = everything(self.archive)
        try:
            act()
        except nl.InputError:
            assert act in (self.merge, self.split, self.move)
            assert everything(self.archive) == before
            return
        if act in (self.refresh, self.remove):
            self.undoable = [(*each[:2], False) for each in self.undoable]
        elif act != self.undo:
            self.undoable.append((self.archive.last_change.id, before, True))
        if act in (self.add, self.refresh):
            self.check_import_kept(before)
        self.check_whole()

    def variants(self, *, by_user):
        for row in self.chance.sample(self.rows, self.chance.randint(1, 9)):
            forms = [
                row,
                row,
                row,
                replace(row, url=f"https://copy.example/{self.rows.index(row)}", source="Copy"),
            ]
            if row.url:
                forms.append(replace(row, text=f"{row.text} Officials later added a detail."))
            if by_user:
                forms += [replace(row, extra={"reach": self.chance.randrange(9)})]
                forms += [replace(row, date=None), replace(row, text="")]
            yield self.chance.choice(forms)

    def add(self):
        rows = list(self.variants(by_user=True))
        receipt = self.archive.add(rows)
        assert receipt.added + receipt.updated + receipt.unchanged + len(receipt.skipped) == len(
            rows
        )
        assert self.archive.history()[0].id == receipt.change
        made, again = self.archive.last_change, self.archive.add(rows)
        assert (again.added, again.updated) == (0, 0)
        self.archive.undo(again.change)
        self.archive.last_change = made

    def refresh(self):
        rows = list(self.variants(by_user=False))
        skipped = {skip.where for skip in feed(self.archive, *rows).skipped}
        self.fed |= {self.mark(row) for row in rows if (row.url or row.title) not in skipped}

    def merge(self):
        groups = self.chance.choice([self.archive.events, self.archive.storylines])()
        self.archive.merge(*self.chance.choices(groups, k=self.chance.randint(2, 3)))

    def split(self):
        groups = self.chance.choice([self.archive.events, self.archive.storylines])(sort="size")
        group = self.chance.choice(groups[:3])
        members = self.archive.articles if group.id[0] == "e" else self.archive.events
        self.archive.split(group, self.chance.choices(members(within=group), k=2))

    def move(self):
        members = self.chance.choice([self.archive.articles, self.archive.events])()
        groups = self.chance.choice([self.archive.events, self.archive.storylines])()
        self.archive.move(self.chance.choices(members, k=2), self.chance.choice(groups))

    def rename(self):
        group = self.chance.choice(self.archive.events() + self.archive.storylines())
        self.archive.rename(
            group, self.chance.choice(["", f"Mine {'I' * self.chance.randint(3, 60)}"])
        )

    def remove(self):
        chosen = self.chance.choice(self.archive.articles())
        doomed = [each for each in self.archive.articles() if each.title == chosen.title]
        assert self.archive.remove(*doomed) == len(doomed)
        self.removed |= {each.id for each in doomed}
        marks = {self.mark(each) for each in doomed if each.text}
        self.fed -= marks
        for mark in marks:
            assert mark.encode() not in bytes_of(self.archive.path)
        rezoned = [replace(each, date=each.date and each.date[:19]) for each in doomed]
        assert len(feed(self.archive, *rezoned).skipped) == len(doomed)

    def undo(self):
        if not self.undoable:
            with pytest.raises(nl.InputError):
                self.archive.undo()
            return
        for stale, *_ in self.undoable[-2:-1]:
            with pytest.raises(nl.errors.StaleError):
                self.archive.undo(stale)
        change, before, alone = self.undoable.pop()
        present = {article.id for article in self.archive.articles()}
        assert self.archive.undo(change).undone
        after = everything(self.archive)
        if alone:
            for aspect in before:
                assert after[aspect] == before[aspect]
            return
        now = {article.id: article for article in after["articles"]}
        assert now.keys() <= present
        for was in before["articles"]:
            if was.id not in self.removed and not was.copy_of and not now[was.id].copy_of:
                assert now[was.id].event == self.archive.get(was.event).id
        for article in now.values():
            assert (
                article.id in {each.id for each in before["articles"]}
                or self.mark(article) in self.fed
                or not article.text
            )

    def mark(self, article):
        return next((w.rstrip(".") for w in article.text.split() if w.startswith("qx")), None)

    def check_import_kept(self, before):
        """Ids last, names stay where they were given, and what a user placed stays placed."""
        archive = self.archive
        assert leads(archive, before["leads"]).keys() == before["leads"].keys()
        for group in before["events"] + before["storylines"]:
            if group.id in before["named"]:
                assert (archive.get(group.id).id, archive.get(group.id).title) == (
                    group.id,
                    group.title,
                )
                old = {a.id for a in before["articles"] if group.id in (a.event, a.storyline)}
                assert old <= {a.id for a in archive.articles(within=group.id)}
        for article, link in zip(before["articles"], before["links"], strict=True):
            if link.reason == "placed" and not article.copy_of:
                assert archive.article(article.id).event == article.event

    def check_whole(self):
        archive = self.archive
        articles = {article.id: article for article in archive.articles()}
        assert not articles.keys() & self.removed
        assert self.fed <= set(map(self.mark, articles.values()))
        assert Counter(a.event for a in articles.values()) == {
            e.id: e.articles for e in archive.events()
        }
        assert Counter(a.storyline for a in articles.values()) == {
            s.id: s.articles for s in archive.storylines()
        }
        for article in articles.values():
            if article.copy_of:
                original = articles[article.copy_of]
                assert (original.copy_of, original.event) == (None, article.event)
        for mark, count in Counter(map(self.mark, articles.values())).items():
            assert not mark or archive.count(query=mark) == count
        # An article's id, once gone, is never given out again.
        assert not articles.keys() & self.retired
        self.retired |= self.ids - articles.keys()
        self.ids = set(articles)


@pytest.mark.parametrize("seed", range(WALKS))
def test_any_run_of_changes_keeps_the_promises(tmp_path, seed):
    with nl.Archive(tmp_path / "news.db") as archive:
        walk = Walk(archive, seed)
        for _ in range(STEPS):
            walk.step()
        while walk.undoable:
            walk.undo()
            walk.check_whole()
        assert {walk.mark(article) for article in archive.articles()} - {None} == walk.fed
