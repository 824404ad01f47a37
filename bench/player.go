//go:build linux

package main

import (
	"bytes"
	"math/rand/v2"
	"strings"

	"catacomb/internal/content"
)

// A player plays a real game by reading its text, as a person would, but with no plan. Its bot's lock guards its fields.
type player struct {
	*bot
	// guide is nil unless the player is in a realm.
	guide *realmGuide
	dice  *rand.Rand

	mode playMode
	// queue holds the lines to type before any others.
	queue []string
	exits []string
	// position is the row that last told the player where they are on a grid.
	position    string
	weakMonster string
	atStart     bool
	// talking means that the last command was say, so only the player's own speech counts as the reply.
	talking  bool
	stepping bool
	tally    tally
}

// A playMode is what a player can do now. It follows from the last question that the game asked.
type playMode int

const (
	exploring playMode = iota
	// givingOrders is a fight that waits for each order.
	givingOrders
	// fightingRealm is a fight that takes orders, but does not wait for them.
	fightingRealm
	// watchingFight is a fight in the catacomb, which takes no orders.
	watchingFight
	onStairs
	inCamp
)

// A tally counts what players have done, to show that a crowd really played.
type tally [len(tallyLabels)]int

var tallyLabels = [...]string{
	"rooms entered", "monsters defeated", "shops visited", "things bought or sold", "runs ended", "lines said",
}

// These constants index a tally and tallyLabels.
const (
	entered = iota
	defeated
	shopped
	traded
	ended
	said
)

// next returns the line to type now.
func (p *player) next() string {
	roll := p.dice.IntN(100)
	p.talking = roll < 15 || p.mode == watchingFight
	p.stepping = false
	switch {
	case p.talking:
		return "say " + speech
	case p.mode == inCamp:
		return "again"
	case p.mode == onStairs:
		return "descend"
	case p.mode == givingOrders && roll < 35:
		return "bash"
	case p.mode != exploring:
		return "attack"
	case len(p.queue) > 0:
		line := p.queue[0]
		p.queue = p.queue[1:]
		p.stepping = content.DirectionOf(line) != nil
		return line
	case roll < 25:
		return "look"
	case p.guide == nil:
		p.stepping = true
		// The way out is in the south-east, so those directions are more likely.
		return pick(p.dice, []string{"east", "east", "south", "south", "north", "west"})
	case p.weakMonster != "" && roll < 75:
		monster := p.weakMonster
		p.weakMonster = ""
		return "kill " + monster
	case len(p.exits) == 0 || p.atStart && roll < 60 || roll == 99:
		return "travel " + pick(p.dice, p.guide.areas)
	}
	p.stepping = true
	p.weakMonster = ""
	p.atStart = false
	return pick(p.dice, p.exits)
}

func pick(dice *rand.Rand, lines []string) string { return lines[dice.IntN(len(lines))] }

// questions lists the prompts that end a reply, and the mode that each one means.
var questions = []struct {
	ending []byte
	mode   playMode
}{
	{[]byte(". What next?"), exploring},
	{[]byte("east, west)?"), exploring},
	{[]byte("flee)?"), givingOrders},
	{[]byte("descend or escape?"), onStairs},
	{[]byte("who, help)?"), inCamp},
}

// read takes in a row, and reports whether it ends the reply to what was typed.
func (p *player) read(row []byte) (isReply bool) {
	row = bytes.Trim(row, " ")
	starts := func(text string) bool { return len(row) >= len(text) && string(row[:len(text)]) == text }
	for _, q := range questions {
		if bytes.HasSuffix(row, q.ending) {
			p.mode = q.mode
			return !p.talking
		}
	}
	switch {
	case starts("You say: "):
		p.tally[said]++
		return p.talking
	case starts("You will "), starts("Waiting: "), starts("You are already carrying out"),
		bytes.Contains(row, []byte(" breath, and you have ")):
		return !p.talking
	case starts(p.name + " at "):
		return p.readPosition(row) && !p.talking
	case p.guide != nil && showsFight(row):
		p.mode = fightingRealm
		return !p.talking
	case starts("Exits: "):
		p.readExits(string(row[len("Exits: "):]))
	case starts("You gain "):
		p.tally[defeated]++
		p.queue = []string{"get all"}
		if p.guide != nil && len(p.guide.shopRoutes) > 0 && p.dice.IntN(4) == 0 {
			p.queue = append(p.queue, p.guide.shopRoutes[p.dice.IntN(len(p.guide.shopRoutes))]...)
		}
	case starts("You take ") && bytes.Contains(row, []byte(" gold from ")):
		p.tally[defeated]++
	case starts("You buy "), starts("You sell "):
		p.tally[traded]++
	case starts("The shrine lets you"):
		p.queue = []string{"take 1"}
	case starts("The pedlar has laid"):
		p.shop("buy 1")
	case starts("Run over: "):
		p.tally[ended]++
	case p.guide != nil:
		p.recognise(row)
	}
	return false
}

// showsFight reports whether a row gives an enemy's health, as the default rules do or as a classic world's do.
func showsFight(row []byte) bool {
	return bytes.Contains(row, []byte(" health)")) || bytes.Contains(row, []byte(" movement | "))
}

// readPosition takes in a row that gives the player's position, and reports whether a fight has begun there. The
// catacomb asks no question during a fight, so that row must end the reply.
func (p *player) readPosition(row []byte) (isFight bool) {
	position, _, _ := bytes.Cut(row, []byte(" with "))
	if string(position) != p.position {
		p.position = string(position)
		p.tally[entered]++
	}
	isFight = bytes.Contains(row, []byte(" versus "))
	if isFight {
		p.mode = watchingFight
	}
	return isFight
}

func (p *player) readExits(list string) {
	p.exits = p.exits[:0]
	for way := range strings.SplitSeq(list, ", ") {
		// These characters mark a shut door, or the end of a wrapped row.
		if !strings.ContainsAny(way, " (,") {
			p.exits = append(p.exits, way)
		}
	}
	if p.stepping {
		p.tally[entered]++
	}
}

func (p *player) recognise(row []byte) {
	seen := p.guide.landmarks[string(rowKey(row))]
	switch {
	case seen.isStart:
		p.atStart = true
	case seen.isShopkeeper && p.stepping:
		p.shop("list", "sell all", "buy 1")
	case seen.weakMonster != "":
		p.weakMonster = seen.weakMonster
	}
}

func (p *player) shop(lines ...string) {
	if p.stepping {
		p.queue = lines
		p.tally[shopped]++
	}
}
