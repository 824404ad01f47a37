package starter

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/wording"
)

// Phrase returns a phrase as the lines of a [wording] table.
func Phrase(key string, forms wording.Forms) string {
	if forms.Actor == "" && forms.Target == "" {
		return key + " = " + encode.Quote(forms.Others) + "\n"
	}
	var lines strings.Builder
	for _, form := range [][2]string{{"actor", forms.Actor}, {"target", forms.Target}, {"text", forms.Others}} {
		if form[1] != "" {
			fmt.Fprintf(&lines, "%s.%s = %s\n", key, form[0], encode.Quote(form[1]))
		}
	}
	return lines.String()
}

// Language returns the text of a language file that has every key, with the words of a built-in language to translate.
func Language(from *wording.Source) string {
	var file strings.Builder
	file.WriteString("# Translate what is in quotes. Keep the words that are in braces, apart from the cases after a |.\n")

	file.WriteString("\n# The words that can start a name. A gender is he or she.\n[articles]\n")
	for _, word := range slices.Sorted(maps.Keys(from.Articles)) {
		fmt.Fprintf(&file, "%s = %s\n", encode.Key(word), article(from.Articles[word]))
	}
	file.WriteString("\n# Words that join an article, as de-el = \"del\".\n[contractions]\n")
	for _, words := range slices.Sorted(maps.Keys(from.Contractions)) {
		if words == strings.ToLower(words) {
			fmt.Fprintf(&file, "%s = %s\n", encode.Key(strings.ReplaceAll(words, " ", "-")), encode.Quote(from.Contractions[words]))
		}
	}
	// English needs no words of its own for commands, so their names come from all the languages together.
	all := new(wording.Source)
	for _, code := range wording.Languages() {
		all.Add(wording.BuiltIn(code))
	}
	file.WriteString("\n# Words for commands and directions. The first is the one that is shown, and the English ones still work.\n")
	writeWordLists(&file, "commands", all.Commands, from.Commands)
	file.WriteString("\n# Words that are typed inside a command.\n")
	writeWordLists(&file, "words", all.Words, from.Words)

	file.WriteString("\n[wording]\n")
	for _, key := range slices.Sorted(maps.Keys(from.Phrases)) {
		file.WriteString(Phrase(key, from.Phrases[key]))
	}
	file.WriteString("\n# The texts of the default rules. A realm that starts from none does not need them.\n[texts]\n")
	texts := rules.Texts()
	maps.Copy(texts, from.Texts)
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(&file, "%s = %s\n", key, encode.Quote(texts[key]))
	}
	return file.String()
}

func article(a wording.Article) string {
	keys := []string{"definite = " + encode.Quote(a.Definite)}
	if a.Gender != "" {
		keys = append(keys, "gender = "+encode.Quote(string(a.Gender)))
	}
	if a.Plural {
		keys = append(keys, "plural = true")
	}
	return "{ " + strings.Join(keys, ", ") + " }"
}

func writeWordLists(file *strings.Builder, header string, names, lists map[string][]string) {
	fmt.Fprintf(file, "[%s]\n", header)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(file, "%s = %s\n", encode.Key(name), encode.Quote(strings.Join(lists[name], " ")))
	}
}
