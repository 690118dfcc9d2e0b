from qa.evaluation.speed import race
from qa.questions import read_squad


def test_every_way_answers_the_same_questions(squad_file):
    rows = race("default", None, read_squad(squad_file)[:2])
    assert [(row["questions"], row["em"]) for row in rows] == [(2, 100)] * 4
    assert (rows[0]["times_transformers"], rows[1]["times_tuned"]) == (1, 1)
