"""Read the app's pages, and send their forms, as a browser without scripts would."""

from urllib.parse import urljoin

from lxml import html

from newsloom.text.tokens import squeeze


def parsed(response, status=200):
    assert response.status_code == status, response.text
    return html.fromstring(response.text, base_url=str(response.url))


def read(client, address, **options):
    return parsed(client.get(address, **options))


def texts(page, path):
    return [squeeze(element.text_content()) for element in page.xpath(path)]


def follow(client, page, words):
    (address,) = set(page.xpath("//a[starts-with(normalize-space(), $words)]/@href", words=words))
    return client.get(urljoin(page.base_url, address))


def press(client, page, words, **typed):
    """Send the form of the first button that starts with these words."""
    button = page.xpath("//button[starts-with(normalize-space(), $words)]", words=words)[0]
    (form,) = button.xpath("ancestor::form")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    if button.get("name"):
        fields[button.get("name")] = button.get("value")
    address = urljoin(page.base_url, form.get("action", ""))
    if form.method == "GET":
        return client.get(address, params=fields | typed)
    return client.post(address, data=fields | typed, headers={"Referer": page.base_url})
