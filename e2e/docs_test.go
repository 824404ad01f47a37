//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest/well"
)

// These patterns find names in the output of --help.
var (
	flagInHelp         = regexp.MustCompile(`(?m)^ {2,6}(--[a-z][a-z0-9-]*)`)
	adminCommandInHelp = regexp.MustCompile(`(?m)^  admin ([a-z][a-z-]*)`)
)

// These patterns find the parts of a Markdown file.
var (
	codeBlock       = regexp.MustCompile("(?ms)^[ \t]*```.*?^[ \t]*```")
	codeSpan        = regexp.MustCompile("``.+?``|`[^`]+`")
	flagRow         = regexp.MustCompile("(?m)^\\| *`?(--[a-z][^|]*)")
	flagName        = regexp.MustCompile(`--[a-z][a-z0-9-]*`)
	typeTable       = regexp.MustCompile(`(?m)^\| *Type *\|.*\n\|.*\n((?:\|.*\n?)+)`)
	firstCell       = regexp.MustCompile(`(?m)^\|([^|]*)`)
	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#{1,6} +(.+)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
	wordInCode      = regexp.MustCompile(`[\w-]+`)
)

func TestTheDocsListEveryServerFlagAndNoOther(t *testing.T) {
	t.Parallel()
	flags := namesInHelp(t, "serve", flagInHelp)
	docs := readDocs(t, "docs/hosting/*.md")
	documented := wordsInCodeSpans(docs)
	for _, name := range flags {
		if !slices.Contains(documented, name) {
			t.Errorf("docs/hosting does not have the flag %s in backticks", name)
		}
	}
	for _, cell := range captures(flagRow, docs) {
		for _, name := range flagName.FindAllString(cell, -1) {
			if !slices.Contains(flags, name) {
				t.Errorf("a table in docs/hosting lists %s, which is not a flag of mud serve", name)
			}
		}
	}
}

func TestTheDocsListEveryAdminCommand(t *testing.T) {
	t.Parallel()
	documented := wordsInCodeSpans(readDocs(t, "docs/hosting/*.md"))
	for _, name := range namesInHelp(t, "admin", adminCommandInHelp) {
		if !slices.Contains(documented, name) {
			t.Errorf("docs/hosting does not have the admin command %s in backticks", name)
		}
	}
}

func TestTheDocsListEveryVerb(t *testing.T) {
	t.Parallel()
	documented := make(map[string]bool)
	for _, span := range codeSpans(readDocs(t, "docs/playing/*.md", "docs/building/*.md")) {
		firstWord := wordInCode.FindString(span)
		if strings.HasPrefix(span, firstWord) {
			documented[firstWord] = true
		}
	}
	for _, g := range game.All() {
		// The well is registered only by these tests, so players never see it.
		if g == well.Game {
			continue
		}
		for _, verb := range g.Verbs {
			// All the socials share one hidden verb, so they are skipped too.
			if verb.Hidden || verb.IsSkill {
				continue
			}
			if !documented[verb.Name] {
				t.Errorf("nothing in backticks in docs/playing or docs/building starts with %s, a verb of %s", verb.Name, g.Title)
			}
		}
	}
}

func TestTheDocsListOnlyRealEvents(t *testing.T) {
	t.Parallel()
	tables := captures(typeTable, readDocs(t, "docs/developing/messages.md"))
	if len(tables) == 0 {
		t.Fatal("docs/developing/messages.md has no table whose first column is Type")
	}
	for _, cell := range captures(firstCell, strings.Join(tables, "\n")) {
		for _, name := range wordInCode.FindAllString(cell, -1) {
			if event.Named(name) == nil {
				t.Errorf("docs/developing/messages.md lists %s, which is not a registered event", name)
			}
		}
	}
}

func TestTheDocsHaveNoBrokenLinks(t *testing.T) {
	t.Parallel()
	for _, path := range markdownFiles(t) {
		prose := codeSpan.ReplaceAllString(readMarkdown(t, path), "")
		for _, link := range captures(markdownLink, prose) {
			if err := followLink(t, path, link); err != nil {
				t.Errorf("%s links to %s: %v", path, link, err)
			}
		}
	}
}

// followLink returns an error if a relative link leads to a missing file or heading. It ignores links to other sites.
func followLink(t *testing.T, from, link string) error {
	t.Helper()
	address, err := url.Parse(link)
	if err != nil {
		return err
	}
	if address.IsAbs() || address.Host != "" {
		return nil
	}
	target := from
	if address.Path != "" {
		target = filepath.Join(filepath.Dir(from), address.Path)
	}
	if _, err := os.Stat(target); err != nil {
		return err
	}
	if address.Fragment == "" || filepath.Ext(target) != ".md" {
		return nil
	}
	if anchors := headingAnchors(readMarkdown(t, target)); !slices.Contains(anchors, address.Fragment) {
		return fmt.Errorf("the file's only anchors are %v", anchors)
	}
	return nil
}

// headingAnchors returns the anchor that GitHub gives to each heading.
func headingAnchors(markdown string) []string {
	var anchors []string
	seen := make(map[string]int)
	for _, heading := range captures(markdownHeading, markdown) {
		words := strings.ToLower(markdownLink.ReplaceAllString(strings.TrimSpace(heading), ""))
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(words, ""), " ", "-")
		repeats := seen[anchor]
		seen[anchor]++
		if repeats > 0 {
			anchor = fmt.Sprintf("%s-%d", anchor, repeats)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

// markdownFiles returns the paths of the Markdown files at the top of the repository and anywhere under docs.
func markdownFiles(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("../*.md")
	check(t, err)
	err = filepath.WalkDir("../docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	check(t, err)
	return paths
}

// readDocs returns the joined text of the files that match some patterns, which are relative to the repository's root.
func readDocs(t *testing.T, patterns ...string) string {
	t.Helper()
	var texts []string
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join("..", pattern))
		check(t, err)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			texts = append(texts, readMarkdown(t, path))
		}
	}
	return strings.Join(texts, "\n\n")
}

// readMarkdown returns the text of a file without its fenced code blocks.
func readMarkdown(t *testing.T, path string) string {
	t.Helper()
	return codeBlock.ReplaceAllString(strings.Join(readLines(t, path), "\n"), "")
}

// namesInHelp returns the names that a pattern finds in the help of one of mud's commands.
func namesInHelp(t *testing.T, command string, pattern *regexp.Regexp) []string {
	t.Helper()
	help := run(t, mud(t, command, "--help"), "").ok()
	names := captures(pattern, help)
	if len(names) == 0 {
		t.Fatalf("nothing matches %s in:\n%s", pattern, help)
	}
	return names
}

// codeSpans returns each piece of text that is between backticks.
func codeSpans(markdown string) []string {
	var spans []string
	for _, match := range codeSpan.FindAllString(markdown, -1) {
		spans = append(spans, strings.Trim(match, "` "))
	}
	return spans
}

func wordsInCodeSpans(markdown string) []string {
	return wordInCode.FindAllString(strings.Join(codeSpans(markdown), " "), -1)
}

// captures returns the text of a pattern's first group in each of its matches.
func captures(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
