"""What commands use from below. A name's module is imported when the name is first used, so --help is instant."""
# ruff: noqa: F401

import ast
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sensewalk.claims.requests import request_of
    from sensewalk.cli import tables
    from sensewalk.core import batches, signature
    from sensewalk.entailment.search_tasks import chosen_candidates, judged
    from sensewalk.evaluation.claims import evaluate_check
    from sensewalk.evaluation.entailment import evaluate_entailment
    from sensewalk.evaluation.esuli import PolarityResult, check_plot, plot_alphas, polarity_experiment
    from sensewalk.evaluation.measures import Evaluation
    from sensewalk.evaluation.polarity import evaluate_polarity
    from sensewalk.evaluation.ranking import DOMAIN_SEEDS, evaluate_rank, evaluate_word_lists
    from sensewalk.evaluation.ratings import evaluate_sentiment, evaluate_similarity
    from sensewalk.evaluation.senses import evaluate_glosses, evaluate_wsd
    from sensewalk.evaluation.sinai import SinaiResult, sinai_experiment
    from sensewalk.formats.corpora.documents import document_files, read_documents
    from sensewalk.formats.corpora.gold import read_labelled
    from sensewalk.formats.corpora.rte import read_search_task, tasks_in, write_submission
    from sensewalk.formats.corpora.wsd import read_corpus
    from sensewalk.formats.edges import node_label, read_edges, read_queries
    from sensewalk.formats.gloss_links import write_gloss_links
    from sensewalk.formats.lexicons.word_lists import read_word_list
    from sensewalk.formats.output import checked_target, text_output
    from sensewalk.formats.tables.header import TABLES, column_key
    from sensewalk.formats.tables.inputs import read_input
    from sensewalk.formats.tables.reader import Table, read_table
    from sensewalk.formats.tables.records import columns_of, values_of, with_text_columns
    from sensewalk.formats.text import ending
    from sensewalk.graphs.network import open_network
    from sensewalk.jobs import rows
    from sensewalk.lexicons.conversion import convert_file
    from sensewalk.report import pages
    from sensewalk.report.rankings import write_polarity, write_rank
    from sensewalk.senses.corpus import tag_corpus
    from sensewalk.senses.glosses import disambiguate_glosses
    from sensewalk.text import worse_status
    from sensewalk.ukb.contexts import InputFlags, Resolver, report_skipped
    from sensewalk.ukb.export import dictionary_lines, graph_lines
    from sensewalk.ukb.knowledge_base import KnowledgeBase
    from sensewalk.ukb.programs import Walker, WsdFlags, concept_variants, vector_lines, wsd_lines
    from sensewalk.vectors.precomputed import precompute
    from sensewalk.walk.inputs import checked_alpha
    from sensewalk.wordnet import open_wordnet
    from sensewalk.wordnet.ids import known_synsets
    from sensewalk.wordnet.mapping import VersionMap
else:

    def __getattr__(name: str) -> object:
        """Read the imports above, as lazy_loader reads a stub. Its stubs cannot reach outside their package."""
        for statement in _IMPORTS:
            if any(alias.name == name for alias in statement.names):
                return globals().setdefault(name, getattr(__import__(statement.module, fromlist=[name]), name))
        raise AttributeError(name)

    _IMPORTS = ast.parse(Path(__file__).read_bytes()).body[-1].body
