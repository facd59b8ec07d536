"""English."""

from pathlib import Path

from sensewalk.lang.en import function_words, modifiers, writing
from sensewalk.lang.en.morphology import EnglishMorphology
from sensewalk.lang.language import Language, fold

ENGLISH = Language(
    code="en",
    morphology=EnglishMorphology,
    second_spelling=fold,  # WordNet writes "cafe" and "naive".
    clitics=writing.CLITICS,
    contraction=writing.contraction,
    abbreviations=writing.ABBREVIATIONS,
    titles=writing.TITLES,
    after_number=writing.AFTER_NUMBER,
    function_words=function_words.FUNCTION_WORDS,
    also_content=function_words.ALSO_CONTENT,
    auxiliaries=function_words.AUXILIARIES,
    particles=function_words.PARTICLES,
    placeholders=function_words.PLACEHOLDERS,
    name_joiners=function_words.NAME_JOINERS,
    definition_lead_ins=function_words.DEFINITION_LEAD_INS,
    tagger_model=Path(__file__).with_name("tagger.npz"),
    negation=modifiers.NEGATION,
    shifters=modifiers.SHIFTERS,
    numbers=writing.NUMBERS,
)
