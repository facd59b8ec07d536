"""The columns that hold an answer and its context: ours, and those that Ragas and DeepEval write."""

ANSWER_COLUMNS = ("answer", "response", "actual_output")
CONTEXT_COLUMNS = ("retrieved_contexts", "retrieval_context", "contexts", "context")  # The first that is filled counts.
