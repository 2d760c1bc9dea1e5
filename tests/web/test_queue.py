from cg_neo4j.agent.queue import ordered


def test_doubt_and_new_words_come_first_and_a_near_repeat_waits():
    confidences = {
        "Tugs berth tankers": 0.5,
        "Tugs berth tankers too": 0.5,
        "Silt blocks locks": 0.7,
        "Rain flooded Leeds": 0.1,
        "Fog hides reefs": 0.99,
    }
    assert ordered(confidences, ["rain flooded Leeds again"], limit=9) == [
        "Tugs berth tankers too",
        "Silt blocks locks",
        "Fog hides reefs",
        "Rain flooded Leeds",
        "Tugs berth tankers",
    ]
    assert len(ordered(confidences, [], limit=2)) == 2
