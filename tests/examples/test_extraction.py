"""Reading examples off a page: guessed from its wording, or curated."""

import random

import pytest

from aoc.examples.extraction import extract_examples, page_blocks
from aoc.model.puzzle import Puzzle
from tests.support.prose import NEW_PUZZLE, QUESTION, answer, block, page, value

SMALL, LARGE = "..@@\n@@..", "@@@@@\n.....\n@.@.@"
PLAIN = block("For example:", SMALL) + answer(13)


def found(one, two=None, puzzle=NEW_PUZZLE):
    examples = extract_examples(puzzle, page(one, two, puzzle))
    return [(each.input, each.answers) for each in examples]


def items(*texts):
    return "<ul>" + "".join(f"<li>{text}</li>" for text in texts) + "</ul>"


@pytest.mark.parametrize(
    "text",
    [
        block("A roll looks like this:", "@") + PLAIN,
        block("For example, here is one bell:", "(o)") + PLAIN,
        "<p>Why not?</p>" + "<p>Well.</p>" * 5 + PLAIN,
        PLAIN + block("They end up like this:", "@@@@\n...."),
        PLAIN + f"<pre><code>x.x.<em>@</em></code></pre><p>Spin {value(9)} times. Done?</p>",
        PLAIN + f"<p>With more of them, your answer would be {value(99)}.</p>" + QUESTION,
        PLAIN + f"<p>They are all {value('@@')} now.</p>" + QUESTION,
        PLAIN + "<p>See <code>1 <em>2</em> 3</code>.</p>" + QUESTION,
        f"<p>Action {value(5)} spins.</p>" + PLAIN + QUESTION,
        block("For example:", SMALL) + "<p>So <code>6 + 7 = <em>13</em></code> ring.</p>",
        block("For example:", SMALL) + "<p>The example has <code>13</code> bells.</p>" + QUESTION,
        f"<p>For example:<p><pre><code>{SMALL}\n</code></pre>That makes {value(13)}." + QUESTION,
    ],
)
def test_the_guess_is_the_introduced_block_and_its_stated_answer(text):
    assert found(text) == [(SMALL, {1: "13"})]


@pytest.mark.parametrize(
    ("second", "text"),
    [
        ("<p>The same example goes on.</p>", SMALL),
        (block("In the example above, they move:", "@.\n.@"), SMALL),
        (block("For example, marked with x:", "..x@\n@x.."), SMALL),
        (block("Here is how the example ends:", "@@\n.."), SMALL),
        (block("For example:", "step 1 -> ok"), SMALL),
        (block("Here is a larger example than before:", LARGE), LARGE),
    ],
)
def test_part_two_keeps_the_input_unless_it_brings_one(second, text):
    assert found(PLAIN, second + answer("6,4"))[1:] == [(text, {2: "6,4"})]


def test_several_examples_and_references_to_them():
    one = PLAIN + block("Here is a larger example:", LARGE) + answer(25) + QUESTION
    two = (
        f"<p>The larger example now has {value(7)} bells.</p>"
        f"<p>The first example now has {value(3)} bells.</p>"
        + block(f"This map has {value(40)} bells:", "@@@\n@.@\n@@@")
    )
    assert found(one, two + QUESTION) == [
        (SMALL, {1: "13"}),
        (LARGE, {1: "25"}),
        (LARGE, {2: "7"}),
        (SMALL, {2: "3"}),
        ("@@@\n@.@\n@@@", {2: "40"}),
    ]


def test_a_value_on_the_way_is_no_answer_of_an_earlier_example():
    first = block("For example:", SMALL) + f"<p>Its top row weighs {value(2)} grams.</p>"
    second = block("Here is a larger example:", LARGE) + answer(25)
    assert found(first + second + QUESTION) == [(LARGE, {1: "25"})]


def test_an_input_in_the_running_text():
    text = "<p>For example, suppose the tune is <code>abcabd</code>.</p>"
    assert found(text + block("It goes:", "a\nab") + answer(13)) == [("abcabd", {1: "13"})]


@pytest.mark.parametrize("show", [value, "<code>{}</code>".format])
def test_inputs_in_a_list(show):
    listed = items(
        *(f"<code>{t}</code> has <code>2</code> parts: {show(len(t))}" for t in ["a", "bc"])
    )
    assert found("<p>Here are more examples:</p>" + listed + QUESTION) == [
        ("a", {1: "1"}),
        ("bc", {1: "2"}),
    ]


def test_a_list_of_the_inputs_lines_is_not_a_list_of_examples():
    lines = items(f"<code>..@@</code> has {value(6)}", f"<code>@@..</code> has {value(7)}")
    assert found(block("For example:", SMALL) + lines + answer(13)) == [(SMALL, {1: "13"})]
    assert found(PLAIN + lines + QUESTION, "<p>As above.</p>" + answer(8) + lines + QUESTION) == [
        (SMALL, {1: "13"}),
        (SMALL, {2: "8"}),
    ]


def test_no_answer_is_made_up():
    product = "<p><em>What do you get if you multiply the two?</em></p>"
    rules = f"<p>Now each bell counts {value(50)} times.</p>" + QUESTION
    assert found(PLAIN + product, rules) == [(SMALL, {})]


def test_any_markup_can_be_read():
    generator = random.Random(13)
    tags = [f"<{end}{name}>" for name in ("p", "pre", "code", "em", "li") for end in ("", "/")]
    pieces = [*tags, *"?:.§7 \n", "For example", "the second example", "multiply", "abcde"]
    texts = ["".join(generator.choices(pieces, k=30)) for _ in range(600)]
    pairs = list(zip(texts[::2], texts[1::2], strict=True))
    examples = [each for pair in pairs for each in extract_examples(NEW_PUZZLE, page(*pair))]
    assert len(examples) > 30 and all(each.input.strip() for each in examples)
    assert all(text.strip() for pair in pairs for text in page_blocks(page(*pair)))


def test_a_puzzle_that_the_parser_covers_is_never_guessed():
    one = block("So:", "1") + block("For example:", "2") + f"<p>{value(5)} <code>6</code></p>"
    [example] = extract_examples(Puzzle(2020, 22), page(one, puzzle=Puzzle(2020, 22)))
    assert (example.input, example.answers, example.guessed) == ("1", {1: "6"}, False)
    assert found(one, puzzle=Puzzle(2019, 5)) == []  # its examples come with part two


def test_a_placeholder_for_a_picture_is_no_answer():
    one = "<p><code>a</code></p>" + block("So:", "1,2") + answer(17).replace("1000", "17")
    assert found(one, "<p>Look.</p>", Puzzle(2021, 13)) == [("1,2", {1: "17"})]


def test_a_param_goes_only_to_its_part():
    html = page(block("So:", "#.") + "<code>3</code>", "<code>9</code>", Puzzle(2023, 11))
    params = [each.params for each in extract_examples(Puzzle(2023, 11), html)]
    assert params == [{}, {"expansion_factor": 100}]
