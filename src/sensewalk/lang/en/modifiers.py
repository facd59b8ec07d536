"""The English words that negate others, or shift their sentiment."""

from sensewalk.lang.language import Negation, Shifters

NEGATION = Negation(
    negators=frozenset(
        """not no never without neither nor none nothing nobody nowhere cannot hardly scarcely barely seldom
        non no_longer no_more by_no_means lack lacking""".split()
    ),
    pairs=[
        *((word, "of") for word in "devoid free absence absent incapable instead".split()),
        *((word, "to") for word in "fail failure unable inability refuse".split()),
        *(("free", "from"), ("far", "from"), ("deficient", "in"), ("wanting", "in"), ("rather", "than")),
    ],
    prefixes=("non",),
    continuing=("neither", "nor"),
    disarming=("only", "just", "merely", "doubt", "wonder", "matter"),
    numbering=("no",),
    clause_openers="""but yet because although though while whereas however unless until when which who so
    except""".split(),
    joiners=("and",),
)
SHIFTERS = Shifters(
    stronger="""very really extremely so too absolutely utterly totally completely incredibly highly deeply truly
    terribly awfully remarkably exceptionally especially thoroughly hugely most""".split(),
    weaker="slightly somewhat a_bit a_little fairly rather kind_of sort_of mildly marginally pretty".split(),
    contrasts=("but", "however"),
    unreal=("would", "could", "should", "might", "if"),
    excess=("too",),
    interjections=("please",),
    fillers=(("kind", "of"), ("well", ",")),
    polar_negators=("lack", "lacking"),
)
