package game

import (
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// An ActionReport tells of one action in a fight with Tactics, or of one action with an item.
type ActionReport struct {
	// Act is a key of actionTemplates.
	Act  string `json:"act"`
	Who  string `json:"who,omitempty"`
	Whom string `json:"whom,omitempty"`
	// With names the skill, item, exit or money that was involved.
	With   string `json:"with,omitempty"`
	Amount int    `json:"amount,omitempty"`
	// Left is the remaining health of whoever was hurt or healed.
	Left int `json:"health_left,omitempty"`
	// Blocked is true if a guard or a brace reduced the damage.
	Blocked bool `json:"blocked,omitempty"`
	Doubled bool `json:"doubled,omitempty"`
	Warded  int  `json:"warded,omitempty"`
}

// actionTemplates has the wording for each Act. ActionReport.placeholder fills in the words in braces. The tone is for the actor
// and the target, since bystanders read every action in the plain tone.
var actionTemplates = map[string]struct {
	tone  event.Tone
	words string
}{
	// These are the actions of heroes in a fight.
	"hit":       {event.Gain, "{who} hit{s} {whom} for {n}{how}."},
	"cleave":    {event.Gain, "The blow goes on into {whom} for {n}."},
	"execute":   {event.Gain, "{who} snuff{s} out {whom}."},
	"thorns":    {event.Gain, "{whose} thorns tear {whom} for {n}."},
	"burn":      {event.Gain, "{whom} withers for {n}."},
	"guard":     {event.Plain, "{who} guard{s}."},
	"shield":    {event.Plain, "{who} step{s} in front of {whom}."},
	"edge":      {event.Triumph, "That leaves it wide open: {whose} next attack is doubled."},
	"skill":     {event.Strong, "{who} use{s} {with}."},
	"use":       {event.Strong, "{who} use{s} {the}."},
	"recover":   {event.Gain, "{who} recover{s} {n} health."},
	"feast":     {event.Gain, "The kill gives {who} {n} health."},
	"composure": {event.Gain, "The breath to spare gives {who} {n} health."},
	"cured":     {event.Gain, "The poison leaves {who}."},
	"warded":    {event.Gain, "A ward will take the next {n} damage for {who}."},
	"mighty":    {event.Gain, "{whose} attacks do {n} more in this fight."},
	"breathe":   {event.Gain, "{who} get{s} back {n} breath."},
	"reprieve":  {event.Triumph, "Death takes {the} instead, and leaves {who} with {left} health."},
	"harden":    {event.Triumph, "The victory hardens {who}: up to {left} health, and attacks +{n}%."},
	"flee":      {event.Alert, "{who} flee{s} {with}."},

	// These are the actions of monsters.
	"strike":    {event.Harm, "{who} hits {whom} for {n}{how}."},
	"heavy":     {event.Danger, "{who} lands a heavy blow on {whom} for {n}{how}."},
	"burst":     {event.Danger, "{who} bursts over {whom} for {n}{how}."},
	"sweep":     {event.Danger, "{who} sweeps into {whom} for {n}{how}."},
	"parting":   {event.Harm, "{who} lands a parting blow on {whom} for {n}{how}."},
	"poison":    {event.Harm, "{who} bites {whom} for {n}{how}."},
	"sap":       {event.Harm, "{who} hits {whom} for {n}{how}."},
	"drain":     {event.Harm, "{who} drains {whom} of {n}{how}."},
	"poisoned":  {event.Danger, "Poison will cost {whom} {n} every round of this fight."},
	"poisoning": {event.Harm, "Poison costs {whom} {n}{how}."},
	"winded":    {event.Harm, "That costs {whom} a breath."},
	"steal":     {event.Danger, "{who} steals {n} {with} from {whom}."},
	"foiled":    {event.Gain, "{who} gets nothing from {whom}."},
	"run":       {event.Plain, "{who} runs off with {n} {with}."},
	"bolt":      {event.Plain, "{who} turns tail."},
	"windup":    {event.Plain, "{who} gathers itself."},
	"heal":      {event.Plain, "{who} heals {whom} for {n}."},
	"idle":      {event.Plain, "{who} finds nobody to heal."},
	"rally":     {event.Plain, "{who} rallies the pack: their blows do {n} more."},
	"call":      {event.Plain, "{who} calls, and {whom} comes."},
	"stunned":   {event.Plain, "{who} reels, and loses its move."},

	// These actions happen outside the rounds of a fight.
	"wield":  {event.Strong, "{who} wield{s} {the}."},
	"wear":   {event.Strong, "{who} put{s} on {the}."},
	"take":   {event.Strong, "{who} take{s} {the}."},
	"drop":   {event.Plain, "{who} put{s} down {the}."},
	"give":   {event.Strong, "{who} give{s} {the} to {whom}."},
	"buy":    {event.Treasure, "{who} pay{s} {n} gold for {the}."},
	"remove": {event.Plain, "{who} put{s} away {the}."},
	"trap":   {event.Danger, "{with} {whom} for {n}."},
	"raise":  {event.Triumph, "{who} raise{s} {whom} with {n} of {their} own health."},
}

func (e ActionReport) Tone(v event.View) event.Tone {
	if v == event.Bystander {
		return event.Plain
	}
	return actionTemplates[e.Act].tone
}

func (e ActionReport) Size() int { return len(e.Who) + len(e.Whom) + len(e.With) }

func (e ActionReport) Text(v event.View) string {
	return Sentence(FillTemplate(actionTemplates[e.Act].words, func(key string) string { return e.placeholder(key, v) }))
}

// Sentence capitalises text that starts with one of the game's own words. It leaves a hero's name as the player wrote it.
func Sentence(words string) string {
	for _, start := range [...]string{"the ", "you ", "your ", "poison "} {
		if strings.HasPrefix(words, start) {
			return strings.ToUpper(words[:1]) + words[1:]
		}
	}
	return words
}

// placeholder returns the text for one {key} of a template. The actor and the target each read "you" in place of their own name.
func (e ActionReport) placeholder(key string, v event.View) string {
	either := func(view event.View, own, others string) string {
		if v == view {
			return own
		}
		return others
	}
	switch key {
	case "who":
		return either(event.Actor, "you", e.Who)
	case "whose":
		return either(event.Actor, "your", e.Who+"'s")
	case "their":
		return either(event.Actor, "your", "their")
	case "s":
		return either(event.Actor, "", "s")
	case "whom":
		return either(event.Target, "you", e.Whom)
	case "with":
		return e.With
	case "the":
		return content.WithDefiniteArticle(e.With)
	case "left":
		return strconv.Itoa(e.Left)
	case "how":
		return e.damageNotes()
	}
	return strconv.Itoa(e.Amount)
}

// damageNotes returns the notes that follow an amount of damage, such as " (doubled, braced)".
func (e ActionReport) damageNotes() string {
	var notes []string
	if e.Doubled {
		notes = append(notes, "doubled")
	}
	if e.Blocked && e.Act == "hit" {
		notes = append(notes, "braced")
	} else if e.Blocked {
		notes = append(notes, "guarded")
	}
	if e.Warded > 0 {
		notes = append(notes, strconv.Itoa(e.Warded)+" warded")
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// ShowAction shows an action to everyone in a room. The actor and the target are nil unless they are heroes.
func (s *StepRecorder) ShowAction(room content.RoomID, actor, target *Hero, report ActionReport) {
	var e event.Event = report // Converting once saves an allocation for each view.
	if actor != nil {
		s.Show(actor, e)
	}
	if target != nil {
		s.ShowAs(target, event.Target, e)
	}
	s.ShowBystanders(room, e, actor, target)
}

// FillTemplate replaces each {key} in a template. It never searches the text that it inserts, so a name may contain braces.
func FillTemplate(template string, value func(key string) string) string {
	var filled strings.Builder
	filled.Grow(len(template) + 32)
	for {
		before, rest, found := strings.Cut(template, "{")
		filled.WriteString(before)
		if !found {
			return filled.String()
		}
		var key string
		key, template, _ = strings.Cut(rest, "}")
		filled.WriteString(value(key))
	}
}
