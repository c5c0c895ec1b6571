import pytest

from newsloom.models import Article


@pytest.fixture
def flood():
    """Three reports of one event, with the clutter of real pages."""
    return [
        Article(
            title="Levee breaks in Marlow, flooding 400 homes - Daily Bugle",
            text="By Ann Field\n\nMARLOW (Reuters) - A levee on the Tarn River broke on Monday, "
            "flooding 400 homes in the town of Marlow, officials said. Mayor Dana Whitlock ordered "
            "everyone in the lower town of Marlow to leave before nightfall. She said the water "
            "would keep rising until Wednesday. Whitlock blamed years of neglect for the broken "
            'levee on the Tarn.\n\nSign up for our newsletter.\n\n"It came up in minutes."\n\n'
            "Engineers had warned in a spring survey that the levee was leaking at its base.",
        ),
        Article(
            title="Marlow under water",
            text="Rescuers wade through the flooded town of Marlow. (Photo: Ed Roe)\n\n"
            "A Tarn River levee broke on Monday and flooded 400 homes in Marlow, officials said. "
            "Two schools in the hills above Marlow were opened as shelters for flooded families. "
            "Read more: ten ways to dry a carpet.",
        ),
        Article(
            title="Town flooded as levee gives way",
            text="Officials said 400 homes in the town of Marlow were flooded on Monday when a "
            "levee on the Tarn River broke. However, the railway through the valley stayed open. "
            "The regional government promised emergency grants to each flooded home in Marlow.",
        ),
    ]
