"""The techniques in plain words, for readers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """What readers call a technique, and a sentence on what it does."""

    name: str
    definition: str


GLOSSARY = {
    "Appeal_to_Authority": Entry(
        "Appeal to authority",
        "Treats a claim as true because someone important said so, with no other evidence.",
    ),
    "Appeal_to_fear-prejudice": Entry(
        "Appeal to fear or prejudice",
        "Wins support by stirring dread of the alternative, or bias against a group.",
    ),
    "Bandwagon": Entry("Bandwagon", "Urges a view because everyone else is said to hold it."),
    "Bandwagon,Reductio_ad_hitlerum": Entry(
        "Bandwagon or guilt by association",
        "Judges an idea by who holds it: right if everyone does, wrong if a hated group does.",
    ),
    "Black-and-White_Fallacy": Entry(
        "Black-and-white fallacy", "Offers two choices, or only one, where there are more."
    ),
    "Causal_Oversimplification": Entry(
        "Oversimplified cause", "Blames one cause or one scapegoat for something with many causes."
    ),
    "Doubt": Entry("Doubt", "Undermines trust in a person or a body, often by insinuation."),
    "Exaggeration,Minimisation": Entry(
        "Exaggeration or minimisation", "Makes something far greater, or far slighter, than it is."
    ),
    "Flag-Waving": Entry(
        "Flag-waving", "Justifies an idea by pride in a nation or a group, or loyalty to it."
    ),
    "Loaded_Language": Entry(
        "Loaded language", "Chooses words for their emotional charge where plain ones would do."
    ),
    "Name_Calling,Labeling": Entry(
        "Name-calling or labelling",
        "Pins a label on someone that the audience will despise, fear or admire.",
    ),
    "Obfuscation,Intentional_Vagueness,Confusion": Entry(
        "Obfuscation", "Stays unclear on purpose, so that readers supply a meaning of their own."
    ),
    "Red_Herring": Entry("Red herring", "Draws attention away with something beside the point."),
    "Reductio_ad_hitlerum": Entry(
        "Guilt by association", "Condemns an idea by tying it to a hated group, such as the Nazis."
    ),
    "Repetition": Entry("Repetition", "Says the same thing again and again until it sinks in."),
    "Slogans": Entry("Slogans", "Puts a short, catchy phrase in the place of an argument."),
    "Straw_Men": Entry(
        "Straw man", "Distorts an opponent's position, then refutes the distortion."
    ),
    "Thought-terminating_Cliches": Entry(
        "Thought-terminating cliché", "Closes the discussion with a stock phrase."
    ),
    "Whataboutism": Entry(
        "Whataboutism", "Answers a charge by accusing the other side, and leaves it unanswered."
    ),
    "Whataboutism,Straw_Men,Red_Herring": Entry(
        "Whataboutism, straw man or red herring",
        "Dodges the point by accusing back, distorting the other side or changing the subject.",
    ),
}


def look_up(technique: str) -> Entry:
    """The entry for a label. A model's own labels, which the glossary lacks, get a plain one."""
    unknown = Entry(technique.replace("_", " "), "A label from this model's own training data.")
    return GLOSSARY.get(technique, unknown)
