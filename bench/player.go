//go:build linux

package main

import (
	"bytes"
	"math/rand/v2"
	"strings"

	"catacomb/internal/content"
)

// A player plays a real game by reading it, as a person would, though with no plan.
// Its bot's lock guards it.
type player struct {
	*bot
	guide *guidebook // nil unless it is in a realm
	dice  *rand.Rand

	scene    scene
	errands  []string // lines to type before anything else
	exits    []string
	position string // on a grid
	prey     string
	atStart  bool
	talking  bool // so only its own words are a reply
	stepping bool
	done     tally
}

// A scene is what the last question, or the lack of one, lets a player do.
type scene int

const (
	exploring     scene = iota
	givingOrders        // in a fight that waits for each
	fightingRealm       // in one that takes orders, and does not wait
	watchingFight       // in the catacomb's, which takes none
	onStairs
	inCamp
)

// A tally shows that a crowd did play.
type tally [len(tallied)]int

var tallied = [...]string{"rooms entered", "monsters defeated", "shops visited", "things bought or sold", "runs ended", "lines said"}

const entered, defeated, shopped, traded, ended, said = 0, 1, 2, 3, 4, 5

// next returns the line to type now.
func (p *player) next() string {
	roll := p.dice.IntN(100)
	p.talking = roll < 15 || p.scene == watchingFight
	p.stepping = false
	switch {
	case p.talking:
		return "say " + speech
	case p.scene == inCamp:
		return "again"
	case p.scene == onStairs:
		return "descend"
	case p.scene != exploring && roll < 35:
		return "bash"
	case p.scene != exploring:
		return "attack"
	case len(p.errands) > 0:
		line := p.errands[0]
		p.errands, p.stepping = p.errands[1:], content.DirectionOf(line) != nil
		return line
	case roll < 25:
		return "look"
	case p.guide == nil:
		p.stepping = true
		return pick(p.dice, []string{"east", "east", "south", "south", "north", "west"}) // the way out is south-east
	case p.prey != "" && roll < 75:
		prey := p.prey
		p.prey = ""
		return "kill " + prey
	case len(p.exits) == 0 || p.atStart && roll < 60 || roll == 99:
		return "travel " + pick(p.dice, p.guide.areas)
	}
	p.stepping = true
	p.prey = ""
	p.atStart = false
	return pick(p.dice, p.exits)
}

func pick(dice *rand.Rand, lines []string) string { return lines[dice.IntN(len(lines))] }

// questions end a reply, and set the scene.
var questions = []struct {
	ending []byte
	scene  scene
}{
	{[]byte(". What next?"), exploring}, {[]byte("east, west)?"), exploring}, {[]byte("flee)?"), givingOrders},
	{[]byte("descend or escape?"), onStairs}, {[]byte("who, help)?"), inCamp},
}

// read takes in a row, and reports whether it ends the reply to what was typed.
func (p *player) read(row []byte) (isReply bool) {
	row = bytes.TrimRight(row, " ")
	starts := func(text string) bool { return len(row) >= len(text) && string(row[:len(text)]) == text }
	for _, q := range questions {
		if bytes.HasSuffix(row, q.ending) {
			p.scene = q.scene
			return !p.talking
		}
	}
	switch {
	case starts("You say: "):
		p.done[said]++
		return p.talking
	case starts("You will "), starts("Waiting: "), starts("You are already carrying out"), bytes.Contains(row, []byte(" breath, and you have ")):
		return !p.talking
	case starts(p.name + " at "):
		return p.readPosition(row) && !p.talking
	case starts("  ") && bytes.Contains(row, []byte(" health)")) && p.guide != nil:
		p.scene = fightingRealm
		return !p.talking
	case starts("Exits: "):
		p.readExits(string(row[len("Exits: "):]))
	case starts("You gain "):
		p.done[defeated]++
		p.errands = []string{"get all"}
		if p.guide != nil && len(p.guide.trips) > 0 && p.dice.IntN(4) == 0 {
			p.errands = append(p.errands, p.guide.trips[p.dice.IntN(len(p.guide.trips))]...)
		}
	case starts("You take ") && bytes.Contains(row, []byte(" gold from ")):
		p.done[defeated]++
	case starts("You buy "), starts("You sell "):
		p.done[traded]++
	case starts("The shrine lets you"):
		p.errands = []string{"take 1"}
	case starts("The pedlar has laid"):
		p.shop("buy 1")
	case starts("Run over: "):
		p.done[ended]++
	case p.guide != nil:
		p.recognise(row)
	}
	return false
}

// readPosition reports whether a fight has begun there, in which the catacomb asks nothing.
func (p *player) readPosition(row []byte) (isFight bool) {
	position, _, _ := bytes.Cut(row, []byte(" with "))
	if string(position) != p.position {
		p.position = string(position)
		p.done[entered]++
	}
	isFight = bytes.Contains(row, []byte(" versus "))
	if isFight {
		p.scene = watchingFight
	}
	return isFight
}

func (p *player) readExits(list string) {
	p.exits = p.exits[:0]
	for way := range strings.SplitSeq(list, ", ") {
		if !strings.ContainsAny(way, " (,") { // which is a shut door, or the end of a wrapped row
			p.exits = append(p.exits, way)
		}
	}
	if p.stepping {
		p.done[entered]++
	}
}

func (p *player) recognise(row []byte) {
	switch sight := p.guide.sights[string(opening(row))]; {
	case sight.isStart:
		p.atStart = true
	case sight.isKeeper && p.stepping:
		p.shop("list", "sell all", "buy 1")
	case sight.prey != "":
		p.prey = sight.prey
	}
}

func (p *player) shop(lines ...string) {
	if p.stepping {
		p.errands = lines
		p.done[shopped]++
	}
}
