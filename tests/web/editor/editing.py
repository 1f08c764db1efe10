"""The editor, used as its page uses it."""

import html
import json
import re

from flagplot.files import Upload, load_scenario
from flagplot.web.editor import store
from flagplot.web.editor.screen import Form


class Editor:
    def __init__(self, client, **source):
        self.client, self.site = client, client.site
        self.page = client.post(self.site.host_url("editor"), **source)
        assert self.page.status_code == 200, self.page.text
        self.url = self.page.url.path

    def post(self, do, files=None, **fields):
        """Send a change, and give the line that the page then shows under the chart."""
        fields = {
            name: json.dumps(value) if isinstance(value, list) else value for name, value in fields.items()
        }
        changes = re.search(r'data-changes="(\d+)"', self.page.text)[1]
        self.page = self.client.post(self.url, data={"do": do, "changes": changes} | fields, files=files)
        assert self.page.status_code == 200, self.page.text
        line = re.search(r'<div class="slip[^>]*><p[^>]*>(.*?)</p>', self.page.text, re.DOTALL)
        return html.unescape(re.sub("<.*?>", "", line[1])) if line else ""

    def set(self, path, value):
        return self.post("set", path=path, value=value)

    def paste(self, rows, **fields):
        return self.post("ships", **{"ships.pasted": rows, "step": "ships"} | fields)

    @property
    def form(self):
        with store.opened(self.site.folder.path) as kept:
            document = kept.load(int(self.url.rpartition("/")[2])).document
            return Form(document, kept.picture(document))

    @property
    def data(self):
        return self.form.document.data

    @property
    def mistakes(self):
        return self.form.mistakes

    def download(self):
        return self.client.get(f"{self.url}/download").content

    def scenario(self):
        return load_scenario(Upload("war.zip", self.download())).scenario

    def reopened(self):
        return Editor(self.client, files={"scenario": ("war.zip", self.download())})
