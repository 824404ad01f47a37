package diku

import (
	"cmp"
	"strings"

	"catacomb/internal/content/worldfile"
)

// Files refer to a spell by number, except that ROM 2.4 and Envy use its name. The two families share Diku's numbers up to 44.
var (
	dikuSpells = map[int]string{
		1: "armor", 2: "teleport", 3: "bless", 4: "blindness", 5: "burning hands", 6: "call lightning", 7: "charm person", 8: "chill touch",
		10: "colour spray", 14: "cure blindness", 15: "cure critical", 16: "cure light", 17: "curse", 18: "detect evil", 19: "detect invis",
		20: "detect magic", 21: "detect poison", 22: "dispel evil", 23: "earthquake", 24: "enchant weapon", 25: "energy drain",
		26: "fireball", 27: "harm", 28: "heal", 29: "invisibility", 30: "lightning bolt", 32: "magic missile", 33: "poison",
		34: "protection evil", 35: "remove curse", 36: "sanctuary", 37: "shocking grasp", 38: "sleep", 39: "giant strength",
		42: "word of recall", 43: "cure poison", 44: "detect hidden",
		9: "clone", 11: "control weather", 12: "create food", 13: "create water", 31: "locate object", 40: "summon", 41: "ventriloquate",
	}
	circleSpells = map[int]string{
		45: "animate dead", 46: "dispel good", 47: "armor", 48: "heal", 49: "word of recall", 50: "infravision", 51: "waterwalk",
		52: "identify", 53: "fly", 54: "darkness", 201: "identify",
	}
	mercSpells = map[int]string{
		53: "identify", 56: "fly", 59: "dispel magic", 61: "cure serious", 62: "cause light", 63: "cause critical", 64: "cause serious",
		65: "flamestrike", 66: "stone skin", 67: "shield", 68: "weaken", 70: "acid blast", 72: "faerie fire", 81: "refresh",
		200: "acid breath", 201: "fire breath", 202: "frost breath", 203: "gas breath", 204: "lightning breath",
		500: "chain lightning", 501: "cure disease", 502: "haste", 503: "plague", 504: "frenzy",
		57: "continual light", 58: "know alignment", 69: "mass invis", 73: "faerie fog", 74: "pass door", 77: "infravision",
		80: "create spring", 82: "change sex", 83: "gate", 505: "demonfire", 506: "holy word", 507: "cancellation",
		508: "mass healing", 509: "calm", 510: "enchant armor",
	}
)

// spellOf returns the name of a spell, given its number or its name. It returns "" for an unused spell slot.
func spellOf(word string, form Form) string {
	family := circleSpells
	number := Number(word)
	if form >= Merc {
		family = mercSpells
	}
	switch {
	case strings.EqualFold(word, "protection"):
		return "protection evil"
	case !IsNumber(word):
		return strings.Clone(worldfile.Words(word))
	case number <= 0:
		return ""
	case number == 53 && form == Circle:
		// Circle has no such spell, and tbaMUD gave its own to the number that DikuMUD used for this one.
		return "identify"
	}
	return cmp.Or(dikuSpells[number], family[number], "spell "+word)
}
