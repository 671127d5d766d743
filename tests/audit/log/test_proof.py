import json
from base64 import b64decode

import pytest

from audit.log.proof import merkle
from audit.log.proof.notes import Checkpoint, PublicKey, Signer, checkpoints_in
from tests.support.forgery import sign
from tests.support.hands import public_file


def cases(name):
    for line in public_file(f"../merkle/{name}.jsonl").read_text().splitlines():
        case = json.loads(line)
        hashes = {key: b64decode(case[key]) for key in case if key.startswith(("root", "leafH"))}
        yield case | hashes | {"proof": [b64decode(each) for each in case["proof"] or ()]}


def test_all_196_public_cases():
    results = [
        merkle.proves_inclusion(c["leafHash"], c["leafIdx"], c["treeSize"], c["proof"], c["root"])
        != c["wantErr"]
        for c in cases("inclusion")
    ] + [
        merkle.proves_consistency(c["size1"], c["root1"], c["size2"], c["root2"], c["proof"])
        != c["wantErr"]
        for c in cases("consistency")
    ]
    assert results == [True] * 196


def by_definition(leaves):
    if len(leaves) == 1:
        return merkle.leaf_hash(leaves[0])
    split = max(2**n for n in range(8) if 2**n < len(leaves))
    return merkle.node_hash(by_definition(leaves[:split]), by_definition(leaves[split:]))


def test_the_growing_tree_has_the_root_that_the_rfc_defines():
    tree, leaves = merkle.Tree(), [bytes([number]) for number in range(70)]
    for size, leaf in enumerate(leaves, start=1):
        tree.append(leaf)
        assert tree.root == by_definition(leaves[:size])


def test_the_example_in_the_c2sp_specification_verifies():
    key = PublicKey.parse("example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k")
    note = (
        "This is an example message.\n\n— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2"
        "ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n"
    )
    assert (key.signed(note), key.signed(note.replace("an ", "no "))) == (True, False)


def test_no_character_of_a_checkpoint_can_be_changed():
    signer = Signer("a key")
    note = signer.sign(12, bytes(range(32))).note
    assert Checkpoint.parse(note).is_signed_by([signer.public])
    assert not Checkpoint.parse(note).is_signed_by([Signer("another key").public])
    for place, char in enumerate(note):
        altered = note[:place] + chr(ord(char) + 1) + note[place + 1 :]
        assert not any(each.is_signed_by([signer.public]) for each in checkpoints_in(altered))


def test_an_auditor_checks_every_proof_that_the_api_serves(floor):
    table, auditor = floor.electronic(), floor.auditor
    signed = [sign()]
    for _ in range(3):
        table.play_hand("fold")
        signed.append(sign())
    listed, last = auditor.get("checkpoints/"), signed[-1]
    assert [each["note"] for each in listed["results"]] == [each.note for each in signed]
    assert last.is_signed_by([PublicKey.parse(listed["public_keys"][0])])
    for position in range(1, last.size + 1):
        answer = auditor.get(f"proofs/inclusion/?position={position}")
        leaf, proof = merkle.leaf_hash(answer["entry"].encode()), [*map(b64decode, answer["proof"])]
        assert merkle.proves_inclusion(leaf, position - 1, last.size, proof, last.root)
    for earlier in signed:
        proof = [
            *map(b64decode, auditor.get(f"proofs/consistency/?earlier={earlier.size}")["proof"])
        ]
        assert merkle.proves_consistency(earlier.size, earlier.root, last.size, last.root, proof)


@pytest.mark.parametrize(
    ("query", "status"), [("position=9999", 400), ("position=1&size=999", 404)]
)
def test_a_proof_beyond_the_tree_is_refused(floor, query, status):
    auditor = floor.auditor
    sign()
    assert auditor.send("get", f"proofs/inclusion/?{query}").status == status
