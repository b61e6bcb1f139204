"""The weaver, on a course of two small steps."""

import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from weaving import FOLDED, weave

LESSON = r"""# Step 1: `Box`

## The *idea*, at 100 %

A `Box` of $a_1 * b_1 < c$ is **bold**, "quoted" and 50%; see [the notes](../doc/notes.md#far-down),
[step 2](../step-02-b/), [the code](box.h#L7) and [the build](CMakeLists.txt).
Plain text: @page <script> a::b #c \d, `it's --flag <T>`. More in step
5. And in [a README](../notes/README.md).

$$\int_K u \, dx$$

| norm | sign |
|---|---|
| $|x|$ | `a\|b` |

![A cell of $Q_2$](figures/cell.svg)

## The program

- [box.h](box.h): words that
  only a git host shows

## Results

[expected-output](expected-output)

## Exercises

1. [Lids](exercises/lids/)

   ```sh
   echo "$HOME" <in # a remark
   ```
"""
HEADER = """/// @file
//: ## Boxes
//: A box has the volume $h^3$.
namespace course {

/// A box.
struct Box {
  //: Its side.
  double h;
};
Box unit();
}
"""
NAMESAKES = """namespace course {
enum class Where { points };
struct Device { int points; int size() const; };
struct FEEvaluation { void read() const; };
template <int dim>
using Other = Device;

template <typename Evaluation, typename Any>
int f(const Device &device, const Any &any, const Any &vague, const Other<2> &alias, int points)
{
  Evaluation phi(device.points, points);
  const std::vector<int> list;
  phi.read();
  return any.points + any.size() + alias.size() + vague.size() + list.size(); // device.size
}
}
"""
GLOSSARY = "# Glossary\n\n| term | meaning |\n|---|---|\n| [aardvark](notes.md) | A beast. |\n"
COURSE = {
    "doc/book/contents": "index\nunwritten\n# Steps\nstep-*/\nbridge/\n",
    "doc/index.md": "# Front\n\nWelcome.\n",
    "doc/notes.md": "# Notes\n\n## Far down\n\nAn aardvark.\n",
    "bridge/README.md": "# The bridge\n",
    "notes/README.md": "# Other notes\n",
    "step-01-a/README.md": LESSON,
    "step-01-a/box.h": HEADER,
    "step-01-a/CMakeLists.txt": "a < b\n",
    "step-01-a/expected-output": "~12 iterations [0.1 s]\n",
    "step-01-a/figures/cell.svg": "<svg>1</svg>",
    "step-01-a/figures/cell.js": "// a toy",
    "step-01-a/exercises/lids/README.md": "# Lids\n\nEdit [lid.h](lid.h).\n",
    "step-01-a/exercises/lids/lid.h": "int secret_answer = 42;\n",
    "step-02-b/README.md": "# Step 2\n\n![Another](figures/cell.svg)\n\n*A caption.*\n",
    "step-02-b/figures/cell.svg": "<svg>2</svg>",
    "step-12-x/README.md": "# Step 12\n",
}


class Weaver(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="a course ")
        self.addCleanup(folder.cleanup)
        self.source, self.book = Path(folder.name, "source"), Path(folder.name, "book")

    def weave(self, changes=None):
        for name, text in {**COURSE, **(changes or {})}.items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_text(text)
        return weave(self.source, self.book)

    def read(self, name):
        return (self.book / name).read_text()

    def assert_holds(self, name, *pieces):
        for piece in pieces:
            with self.subTest(piece=piece):
                self.assertTrue(piece in self.read(name))

    def test_markdown_means_what_it_means_on_a_git_host(self):
        self.assertEqual(self.weave().stderr, "")
        self.assert_holds(
            "step-01-a.html",
            '<h2 id="the-idea-at-100-">The <em>idea</em>, at 100 %</h2>',
            '"math">a_1 * b_1 &lt; c<', r'"display"><span class="math">\int_K u \, dx<',
            '"math">|x|<', "<code>a|b</code>",
            "<strong>bold</strong>, “quoted” and 50%",
            r"@page &lt;script&gt; a::b #c \d", "<code>it&#x27;s --flag &lt;T&gt;</code>",
            "More in step 5. And", 'href="notes-2.html"',
            'href="notes.html#far-down"', '<a href="step-02-b.html">step 2</a>',
            'href="box_8h_source.html#l00007"', 'echo "$HOME" &lt;in')
        self.assert_holds("show-step-01-a-cmakelists-txt.html", "a &lt; b")

    def test_prose_and_code_take_turns_and_names_link_to_the_reference(self):
        self.weave()
        self.assertRegex(self.read("step-01-a.html"),
                         r'(?s)<h3 id="boxes">.*h\^3.*@file.*A box\..*Its side.*data-line="9"')
        self.assertRegex(self.read("step-01-a.html"),
                         r'data-line="11"><a [^>]*href="structcourse_1_1Box.html"')
        self.assertNotIn("only a git host", self.read("step-01-a.html"))

    def test_a_file_saved_on_windows_gives_the_same_page(self):
        self.weave()
        clean = self.read("step-01-a.html")
        self.weave({f"step-01-a/{name}": "\ufeff" + text.replace("\n", "\r\n")
                    for name, text in (("README.md", LESSON), ("box.h", HEADER))})
        self.assertEqual(self.read("step-01-a.html"), clean)

    def test_figures_of_one_name_stay_apart_and_a_toy_is_loaded(self):
        self.weave()
        self.assertEqual(self.read("step-01-a/figures/cell.svg"), "<svg>1</svg>")
        self.assertEqual(self.read("step-02-b/figures/cell.svg"), "<svg>2</svg>")
        self.assert_holds("step-01-a.html", '<script defer src="step-01-a/figures/cell.js">')
        self.assert_holds("step-02-b.html", 'alt="Another"><figcaption>A caption.</figcaption>')
        self.assertNotIn("cell.js", self.read("step-02-b.html"))

    def test_pages_follow_the_contents_and_unlisted_ones_come_last(self):
        self.weave()
        self.assert_holds("step-01-a.html", '"index.html" class="previous"',
                          '"step-02-b.html" class="next"')
        self.assert_holds("step-02-b.html", '"step-12-x.html" class="next"')
        self.assert_holds("step-12-x.html", '"bridge.html" class="next"')
        self.assert_holds("bridge.html", '"notes.html" class="next"')
        self.assert_holds("search-index.js",
                          '"notes.html#far-down", "page": "Notes", "title": "Far down", '
                          '"text": "An aardvark."')

    def test_an_exercise_is_a_subpage_without_its_solution(self):
        self.weave()
        self.assert_holds("step-01-a-exercises-lids.html", "Edit lid.h.",
                          '"step-01-a.html" class="previous"')
        self.assertEqual([file for file in self.book.rglob("*")
                          if file.is_file() and b"secret_answer" in file.read_bytes()], [])

    def test_the_list_of_exercises_is_made_from_their_readmes(self):
        readme = "step-01-a/exercises/lids/README.md"
        page = {"doc/list.md": "# List\n\n<!-- the exercises -->\n"}
        self.assertIn("lids/README.md must start with", self.weave(page).stderr)
        self.weave({**page, readme: "# Lids\n\n*7 minutes, 3 points.*\n"})
        self.assertRegex(self.read("list.html"), r"(?s)-lids.html.>lids: Lids<.*>7 minutes.*>3 ")

    def test_a_formula_is_cut_only_at_its_outer_gaps_and_is_searched_as_text(self):
        self.weave({"doc/notes.md": r"""# Notes

$$a = \left( b \quad c \right), \qquad d$$

See $\xi_1^2 \cdot \nabla u \le \kappa^{-1}$ and $\frac{a}{b}$.
"""})
        self.assert_holds("notes.html", r'wide-gap">a = \left( b \quad c \right), </span>')
        self.assert_holds("search-index.js", json.dumps("See ξ₁² · ∇ u ≤ κ⁻¹ and ….")[1:])

    def test_code_and_quotes_in_a_table_of_faults_are_messages(self):
        self.weave({"doc/notes.md": '# Notes\n\n| what you see | cure |\n|---|---|\n'
                                    '| `a <b>`, `one`, "needs ... bytes" | Wait. |\n'})
        self.assert_holds("search-index.js", '"messages": ["a <b>", "needs ... bytes"]')

    def test_a_member_links_to_its_own_class_and_never_to_a_namesake(self):
        self.weave({"step-01-a/box.h": NAMESAKES})
        links = re.findall(r'(\w+)\.<a [^>]*href="\w+_1_1(\w+)\.html[^>]*>(\w+)<',
                           self.read("step-01-a.html").partition('"the-plain-program"')[0])
        self.assertEqual(links, [("device", "Device", "points"), ("phi", "FEEvaluation", "read"),
                                 ("any", "Device", "points"), ("any", "Device", "size"),
                                 ("alias", "Device", "size")])
        self.assertNotRegex(self.read("step-01-a.html"), r'namespacecourse[^>]*>points<')

    def test_a_heading_of_the_readme_keeps_its_anchor_from_one_in_a_source(self):
        self.weave({"step-01-a/box.h": HEADER.replace("## Boxes", "## Results")})
        self.assert_holds("step-01-a.html", '<h2 id="results">', '<h3 id="results-in-code">')

    def test_a_term_leads_to_the_section_that_has_it_in_italics(self):
        self.weave({"doc/glossary.md": GLOSSARY,
                    "doc/notes.md": "# Notes\n\n## Near\n\nAardvarks.\n\n## Far down\n\n"
                                    "*Aardvarks*.\n"})
        self.assert_holds("glossary.html", '"notes.html#far-down">aardvark')

    def folds(self):
        """The anchor, the summary and the numbers of the listed lines of each fold."""
        found = re.findall(r'<details class="fold" id="(.*?)"><summary>(.*?)</summary>(.*?)</det',
                           self.read("step-01-a.html"), re.S)
        return [(name, summary, list(map(int, re.findall(r'data-line="(\d+)"', body))))
                for name, summary, body in found]

    def test_a_fold_has_a_title_and_a_count_and_may_run_to_the_end(self):
        self.assertEqual(self.weave({"step-01-a/box.h": FOLDED}).stderr, "")
        self.assertEqual(self.folds(), [
            ("fold-preliminaries", "Preliminaries <small>1 line of code</small>", [1, 3]),
            ("fold-a-box-in-a-hurry",
             "A <code>Box</code> in a hurry <small>2 lines of code</small>", [14, 15, 16]),
            ("fold-lids", "Lids <small>2 lines of code</small>", [20, 21, 22])])
        self.assertRegex(self.read("step-01-a.html"),
                         r'(?s)hurry <small>.*<h3 id="cached">.*"math">h\^3<.*data-line="14"')

    def test_markers_are_not_listed_and_the_plain_program_has_no_folds(self):
        self.weave({"step-01-a/box.h": FOLDED})
        woven, _, plain = self.read("step-01-a.html").partition('<h2 id="the-plain-program">')
        for listings in (woven, plain):
            self.assertEqual(list(map(int, re.findall(r'data-line="(\d+)"', listings))),
                             [1, 3, 6, 7, 8, 14, 15, 16, 18, 20, 21, 22])
        self.assertNotIn('class="fold"', plain)

    def test_the_search_and_the_reference_lead_into_a_fold_only_for_what_it_holds(self):
        self.weave({"step-01-a/box.h": FOLDED})
        index = json.loads(self.read("search-index.js").partition("=")[2].strip(";\n"))
        for word, anchor in (("zebra", "fold-a-box-in-a-hurry"), ("volume", "cached"),
                             ("unfolded", "boxes")):
            self.assertEqual([entry["url"] for entry in index if word in entry["text"]],
                             [f"step-01-a.html#{anchor}"])
        self.assert_holds("structcourse_1_1Lid.html", '"step-01-a.html#fold-lids"')
        self.assert_holds("structcourse_1_1Box.html", '"step-01-a.html#boxes"')

    def test_folds_of_one_title_have_anchors_of_their_own(self):
        self.weave({"step-01-a/box.h": "//> A < b\nint a;\n//<\n//> A < b\n//: Words.\n"})
        self.assertEqual(self.folds(),
                         [("fold-a--b", "A &lt; b <small>1 line of code</small>", [2]),
                          ("fold-a--b-1", "A &lt; b <small>0 lines of code</small>", [])])

    def test_a_marker_out_of_place_is_named_with_its_line(self):
        result = self.weave({"step-01-a/box.h": "//<\n//> \n//> A\n  //> B\n//< A\n" + HEADER})
        self.assertEqual(result.returncode, 1)
        self.assertEqual(re.findall(r"step-01-a/box.h:(\d): (.*?)\.", result.stderr),
                         [("1", "there is no fold to end"), ("2", "the fold has no title"),
                          ("4", "folds do not nest"), ("5", "the end of a fold takes no words")])

    def test_a_step_weaves_a_file_from_another_folder_as_its_own(self):
        result = self.weave({
            "step-02-b/README.md": "# Step 2\n\n## The program\n\n"
                                   "- [box.h](../support/tuning/box.h)\n",
            "support/tuning/box.h": re.sub("Box(e?)", "Crate", HEADER)})
        self.assertEqual(result.stderr, "")
        self.assertRegex(self.read("step-02-b.html"),
                         r'(?s)<h3 id="crates">.*h\^3.*>support/tuning/box.h</a>.*'
                         r'data-line="11"><a [^>]*href="structcourse_1_1Crate.html"')
        self.assert_holds("structcourse_1_1Crate.html", '"step-02-b.html#crates"')

    def test_faults_are_named_and_fail_the_build(self):
        for file, text, message in [
            ("doc/index.md", "[a](gone.md)", "doc/index.md: the link to gone.md is broken"),
            ("doc/index.md", "![a](gone.svg)", "gone.svg is broken"),
            ("doc/index.md", "[a](notes.md#nowhere)", "notes.html#nowhere is broken"),
            ("doc/glossary.md", GLOSSARY, "has 'aardvark' in italics"),
            ("step-01-a/box.h", "/// @param absent none\nvoid f(int n);\n", "absent"),
        ]:
            with self.subTest(text=text):
                result = self.weave({file: COURSE.get(file, "") + text})
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stderr)
                shutil.rmtree(self.source)

    def test_a_folder_of_other_files_is_left_alone(self):
        self.book.mkdir()
        (self.book / "thesis.tex").write_text("mine")
        result = self.weave()
        self.assertEqual((result.returncode, self.read("thesis.tex")), (2, "mine"))
        self.assertIn("is no book", result.stderr)


if __name__ == "__main__":
    unittest.main()
