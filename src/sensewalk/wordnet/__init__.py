"""Synsets, their ids and their words in any language, compiled from Princeton's, WN-LMF and OMW files."""

from sensewalk.wordnet.database import WordNet, WordNetSource, open_wordnet
from sensewalk.wordnet.lexicon import ACRONYM, CAPITALISED, LOWER_CASE, NO_ENTRY, Lexicon, entry_of, lemma_of, pos_of
from sensewalk.wordnet.notation import Relation, comparable_key
from sensewalk.wordnet.strings import Strings, pack_strings
from sensewalk.wordnet.synsets import PEOPLE, Synsets
