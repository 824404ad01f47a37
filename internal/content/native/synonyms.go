package native

import "strings"

// synonyms are words that builders type for a key, in commands. Files have only the keys.
var synonyms = map[string]string{
	"armour": "armor", "cost": "price", "value": "price", "desc": "description", "detail": "details", "drops": "loot", "heal": "use heal",
	"heals": "use heal", "hp": "health", "xp": "experience", "gold": "coins", "rewards": "reward", "sell": "sells", "stages": "stage",
	"topic": "topics", "kill": "slay", "defeat": "slay", "find": "fetch", "get": "fetch",
}

// respell puts the record's own key in place of a synonym at the start of some words.
func (s *Shape) respell(words string) string {
	word, rest := cutKey(words)
	if key, _ := cutKey(synonyms[word]); s != nil && s.ByKey[word] == nil && s.ByKey[key] != nil {
		return synonyms[word] + rest
	}
	return words
}

// keysFirst orders the words of a record that starts with a key, so that "50 coins and 20 xp" is "coins 50 experience 20".
func (s *Shape) keysFirst(words string) []string {
	fields := strings.Fields(s.respell(words))
	var ordered []string
	for len(fields) > 1 && strings.Trim(fields[0], "0123456789") == "" {
		key := fold(s.respell(strings.TrimSuffix(fields[1], ",")))
		if s.ByKey[key] == nil {
			break
		}
		ordered, fields = append(ordered, key, fields[0]), fields[2:]
		if len(fields) > 0 && fields[0] == "and" {
			fields = fields[1:]
		}
	}
	return append(ordered, fields...)
}
