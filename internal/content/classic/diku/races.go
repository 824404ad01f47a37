package diku

import "strings"

// A race holds the flags that ROM adds to every monster of that race, in ROM's letters.
type race struct{ effects, offence, immune, resistant, vulnerable string }

var races = map[string]race{
	"bat":            {effects: "TZ", offence: "FH", vulnerable: "S"},
	"bear":           {offence: "DEO", resistant: "EI"},
	"cat":            {effects: "Z", offence: "FH"},
	"centipede":      {effects: "Z", resistant: "FI", vulnerable: "E"},
	"dog":            {offence: "H"},
	"doll":           {immune: "ILMNPQR", resistant: "ES", vulnerable: "GHJKO"},
	"dragon":         {effects: "JT", resistant: "BEH", vulnerable: "FI"},
	"dwarf":          {effects: "J", resistant: "LQ", vulnerable: "R"},
	"elf":            {effects: "J", resistant: "B", vulnerable: "Z"},
	"fido":           {offence: "FR", vulnerable: "C"},
	"fox":            {effects: "Z", offence: "FH"},
	"giant":          {resistant: "HI", vulnerable: "JP"},
	"goblin":         {effects: "J", resistant: "Q", vulnerable: "C"},
	"hobgoblin":      {effects: "J", resistant: "LQ"},
	"kobold":         {effects: "J", resistant: "L", vulnerable: "C"},
	"lizard":         {resistant: "L", vulnerable: "I"},
	"modron":         {effects: "J", offence: "QR", immune: "BMNPQ", resistant: "HIK"},
	"orc":            {effects: "J", resistant: "Q", vulnerable: "S"},
	"rabbit":         {offence: "FH"},
	"school monster": {immune: "AB", vulnerable: "C"},
	"snake":          {resistant: "L", vulnerable: "I"},
	"song bird":      {effects: "T", offence: "FH"},
	"troll":          {effects: "FJe", offence: "D", resistant: "BE", vulnerable: "HK"},
	"water fowl":     {effects: "Td", resistant: "R"},
	"wolf":           {effects: "Z", offence: "FH"},
	"wyvern":         {effects: "DFT", offence: "CFH", immune: "L", vulnerable: "S"},
}

func (m *Monster) addRace() {
	r := races[m.Race]
	m.Effects |= parseFlags(r.effects, ROM)
	m.Offence |= parseFlags(r.offence, ROM)
	m.Immune |= parseFlags(r.immune, ROM)
	m.Resistant |= parseFlags(r.resistant, ROM)
	m.Vulnerable |= parseFlags(r.vulnerable, ROM)
}

// removeFlags applies one of ROM's F lines, which name a set by its first three letters.
func (m *Monster) removeFlags(set string, flags Flags) {
	switch strings.ToLower(set[:min(len(set), 3)]) {
	case "act":
		m.Flags &^= flags
	case "aff":
		m.Effects &^= flags
	case "off":
		m.Offence &^= flags
	case "imm":
		m.Immune &^= flags
	case "res":
		m.Resistant &^= flags
	case "vul":
		m.Vulnerable &^= flags
	}
}
