"""Our list of one-word English pronouns. The paper's list of 123 is not published."""

_BY_KIND = {
    "personal": "i me you he him she her it we us they them",
    "possessive": "my mine your yours his hers its our ours their theirs",
    "reflexive": "myself yourself himself herself itself oneself ourself ourselves yourselves "
    "themself themselves",
    "demonstrative": "this that these those such",
    "interrogative and relative": "who whom whose which what whoever whomever whichever whatever "
    "whosoever whomsoever whatsoever",
    "indefinite": "anybody anyone anything everybody everyone everything nobody nothing somebody "
    "someone something",
    "quantifying": "all another any both each either enough few fewer less little many more most "
    "much neither none one ones other others several some",
    "archaic and dialect": "thou thee thy thine thyself ye y'all",
}

PRONOUNS = tuple(pronoun for kind in _BY_KIND.values() for pronoun in kind.split())
