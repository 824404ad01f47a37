package rules

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// readLanguage gathers the realm's changes to its language: first those of its language file, and then those of its rules.
func (c *compiler) readLanguage() {
	code := cmp.Or(c.Language.Word, wording.English)
	builtIn := wording.BuiltIn(code)
	at := c.At(c.Language.Line)
	if builtIn == nil && c.LanguageFile == nil {
		known := strings.Join(wording.Languages(), ", ")
		fix := fmt.Sprintf("use one of %s, or make languages/%.20s.toml with: mud new language", known, code)
		at.Fail("there is no language "+worldfile.Quote(code), fix)
	}
	c.language = new(wording.Source)
	c.textLines = make(map[string]int)
	// The built-in translations are of the default rules, and other rulesets use some of the same ids for other things.
	if builtIn != nil && layersOf[c.rules.Base] == nil {
		c.language.Texts = builtIn.Texts
	}
	if c.LanguageFile != nil {
		c.language.Add(c.languageSource(c.LanguageFile, true))
	}
	if builtIn == nil && c.LanguageFile != nil {
		c.warnOfMissing(at, code)
	}
	c.language.Add(c.languageSource(&c.Rules.Language, false))
}

// warnOfMissing lists what a language file lacks, in one warning for each few keys.
func (c *compiler) warnOfMissing(at decode.Position, code string) {
	missing := c.language.Missing()
	if cmp.Or(c.Base.Word, Catacomb) == Catacomb {
		for _, key := range slices.Sorted(maps.Keys(Texts())) {
			if _, has := c.language.Texts[key]; !has {
				missing = append(missing, key)
			}
		}
	}
	for keys := range slices.Chunk(missing, 12) {
		at.Warn("the language "+code+" lacks "+strings.Join(keys, ", "), "add them to its file; until then they are in English")
	}
}

// A contraction has no punctuation, so it cannot match the "says:" before a player's words and change them.
var (
	contractionKey = regexp.MustCompile(`^[\pL\pM]+-[\pL\pM'’]+$`)
	contractedWord = regexp.MustCompile(`^[\pL\pM'’]{1,20}$`)
)

func (c *compiler) languageSource(written *format.Language, isLanguageFile bool) *wording.Source {
	source := &wording.Source{
		Phrases:      make(map[string]wording.Forms),
		Articles:     make(map[string]wording.Article),
		Contractions: make(map[string]string),
		Commands:     c.commandWords(written.Commands),
		Words:        wordLists(written.Words),
		Texts:        make(map[string]string),
	}
	for _, entry := range written.Wording {
		key := underscored(entry.Key)
		forms := wording.Forms{Actor: string(entry.Value.Actor), Target: string(entry.Value.Target), Others: string(entry.Value.Text)}
		forms.Others = cmp.Or(forms.Others, forms.Actor)
		if c.checkPhrase(c.At(entry.Line), key, forms, isLanguageFile) {
			source.Phrases[key] = forms
		}
	}
	for _, entry := range written.Articles {
		c.begin("article", entry.Key)
		gender := choose(c, entry.Value.Gender, "gender", wording.Genders)
		source.Articles[entry.Key] = wording.Article{Definite: string(entry.Value.Definite), Gender: gender, Plural: entry.Value.Plural}
	}
	for _, entry := range written.Contractions {
		if !contractionKey.MatchString(entry.Key) || !contractedWord.MatchString(string(entry.Value)) {
			cause := "the contraction " + worldfile.Quote(entry.Key) + " is not two words that join into one"
			c.At(entry.Line).Fail(cause, `write it like de-el = "del"`)
			continue
		}
		words := strings.Replace(entry.Key, "-", " ", 1)
		source.Contractions[words] = string(entry.Value)
		// A key is read in small letters, and a contraction can also start a sentence.
		source.Contractions[text.Capitalize(words)] = text.Capitalize(string(entry.Value))
	}
	for _, entry := range written.Texts {
		source.Texts[underscored(entry.Key)] = string(entry.Value)
		c.textLines[underscored(entry.Key)] = entry.Line
	}
	return source
}

// commandWords leaves out any word that a session would take for something else. A button sends the first word of its command,
// so such a word would let a builder run the commands of the server or its staff for whoever taps it.
func (c *compiler) commandWords(written format.Table[format.Words]) map[string][]string {
	lists := wordLists(written)
	for _, entry := range written {
		lists[entry.Key] = slices.DeleteFunc(lists[entry.Key], func(word string) bool {
			owner, isTalk := talkCommands[word]
			isServers := word == "admin" || content.IsBasicCommand(word) && word != entry.Key || isTalk && owner != entry.Key
			if isServers {
				cause := worldfile.Quote(word) + " is a command of the server, so it is not a word for " + worldfile.Quote(entry.Key)
				c.At(entry.Line).Warn(cause, "choose another word")
			}
			return isServers || strings.ContainsAny(word, ";@")
		})
	}
	return lists
}

// talkCommands has the command for each English word that sends a player's own text to others, and is not a basic command.
var talkCommands = map[string]string{
	"chat": "chat", "gossip": "chat", "whisper": "whisper", "gsay": "gsay", "gt": "gsay", "gtell": "gsay",
	"mail": "mail", "afk": "afk", "report": "report",
}

func wordLists(written format.Table[format.Words]) map[string][]string {
	lists := make(map[string][]string)
	for _, entry := range written {
		lists[entry.Key] = strings.Fields(text.Fold(string(entry.Value)))
	}
	return lists
}

func (c *compiler) checkPhrase(at decode.Position, key string, forms wording.Forms, isLanguageFile bool) (isUsable bool) {
	english := wording.BuiltIn(wording.English).Phrases
	_, isKnown := english[key]
	switch err := wording.CheckPhrase(key, forms); {
	case !isKnown && !strings.HasPrefix(key, wording.DeedPrefix):
		fix := "see mud wording for the keys"
		if meant := at.Report.Nearest(key, maps.Keys(english)); meant != "" {
			fix = decode.DidYouMean(meant)
		}
		at.Warn("there is no phrase "+worldfile.Quote(key), fix)
	case strings.HasPrefix(key, wording.ServerPrefix) && !isLanguageFile:
		cause := "the phrase " + worldfile.Quote(key) + " is the server's own, so it is not reworded"
		at.Warn(cause, "move it to a file in the folder languages")
	case err != nil:
		at.Fail("the phrase "+worldfile.Quote(key)+" is faulty: "+err.Error(), "see mud wording "+key)
	default:
		return true
	}
	return false
}

// Texts returns the English of each text in the built-in rules that a language can translate, by its key.
func Texts() map[string]string {
	all := DefaultAsWritten()
	texts := make(map[string]string)
	for key, field := range textFields(all) {
		if field.String() != "" {
			texts[key] = field.String()
		}
	}
	for _, entry := range all.Callings {
		texts["calling_"+entry.Key+"_name"] = entry.Key
	}
	for _, entry := range all.Skills {
		if entry.Value.For.Word != "monsters" {
			texts["skill_"+entry.Key+"_name"] = entry.Key
		}
	}
	texts["value_breath_name"] = "breath"
	return texts
}

func (c *compiler) translate(all *format.Rules) {
	for key, field := range textFields(all) {
		if translated := c.language.Texts[key]; translated != "" {
			field.SetString(translated)
		}
		if line, isWritten := c.textLines[key]; isWritten {
			field.record.SetKeyLine(field.key, line)
		}
	}
	if all.Money != nil {
		// The language has its own words for coins.
		all.Money = new(format.Money)
	}
}

// A textField is the value of one key of a record.
type textField struct {
	reflect.Value
	record linedRecord
	key    string
}

// textFields yields each text of each definition, under a key such as "skill_heavy_plan".
func textFields(all *format.Rules) iter.Seq2[string, textField] {
	return func(yield func(string, textField) bool) {
		tables := map[string]any{
			"value": all.Values, "effect": all.Effects, "action": all.Actions, "skill": all.Skills, "calling": all.Callings,
		}
		for kind, table := range tables {
			for _, entry := range reflect.ValueOf(table).Seq2() {
				record := entry.Field(entryValue)
				for _, f := range format.Shapes[record.Type()].Fields {
					field := record.FieldByIndex(f.Index)
					switch field.Interface().(type) {
					case format.Phrase, format.Prose, format.Template:
						key := kind + "_" + entry.Field(entryKey).String() + "_" + f.Key
						if !yield(key, textField{field, record.Addr().Interface().(linedRecord), f.Key}) {
							return
						}
					}
				}
			}
		}
	}
}

// makeCatalog builds the realm's wording, with its own names for money and for health.
func (c *compiler) makeCatalog() *wording.Catalog {
	names := make(map[string]wording.Forms)
	literal := func(key string, name format.Phrase) {
		if name != "" {
			names[key] = wording.Forms{Others: strings.ReplaceAll(string(name), "{", "{{")}
		}
	}
	if money := c.all.Money; money != nil {
		literal("money_many", money.Many)
		literal("money_one", cmp.Or(money.One, money.Many))
	}
	for _, entry := range c.all.Values {
		if entry.Key == "health" {
			literal("health", entry.Value.Name)
		}
	}
	changes := &wording.Source{Phrases: names}
	changes.Add(c.language)
	changes.Texts = nil
	if changes.IsEmpty() {
		changes = nil
	}
	return wording.New(cmp.Or(c.Language.Word, wording.English), changes)
}
