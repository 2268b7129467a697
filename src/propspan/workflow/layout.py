"""Where a study's folders lie. The braces are Snakemake's wildcards."""


class Layout:
    def __init__(self, study: str) -> None:
        self.data = f"data/{study}"
        self.models = f"models/{study}"
        self.logs = f"logs/{study}"
        self.results = f"results/{study}"

        self.source = self.data + "/sources/{source}"
        self.corpus = self.data + "/corpora/{corpus}"
        self.news = self.data + "/news"
        self.lexicon = self.data + "/lexicons/{lexicon}"
        self.lexicon_features = self.data + "/features/{corpus}/lexicon/{lexicon}"
        self.surface_features = self.data + "/features/{corpus}/surface"
        self.pretrained_vectors = self.data + "/features/{corpus}/pretrained/{encoder}"
        self.fine_tuned_vectors = self.data + "/features/{corpus}/fine-tuned/{experiment}"
        self.run = self.models + "/{experiment}/{corpus}/seed-{seed}"
        self.untuned = self.models + "/{experiment}/{corpus}/untuned/seed-{seed}"
        self.silver = self.data + "/silver/{experiment}/{corpus}"
        self.score = self.data + "/scores/{experiment}/{corpus}/seed-{seed}"
        self.collected = self.data + "/collected"
        self.tables = self.data + "/tables"
        self.release = self.data + "/releases/{release}"
        self.released = "src/propspan/detector/models/{release}"
        self.tracked = self.data + "/tracked"
