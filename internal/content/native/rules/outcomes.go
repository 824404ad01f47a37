package rules

import (
	"cmp"
	"fmt"
	"strings"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
)

const (
	maxOutcomesInList = 20
	maxOutcomeDepth   = 4
	// maxOutcomes limits the time that compiling takes.
	maxOutcomes = 5000
)

var (
	recipients = []ruleset.Recipient{
		ruleset.OnSelf, ruleset.OnTarget, ruleset.OnFriend, ruleset.OnFoe,
		ruleset.OnFriends, ruleset.OnFoes, ruleset.OnNextFoe, ruleset.OnHurtFriend,
	}
	plainKinds = []ruleset.OutcomeKind{
		ruleset.Flee, ruleset.Vanish, ruleset.Escape, ruleset.Die, ruleset.Summon, ruleset.Break, ruleset.Rescue, ruleset.Provoke,
		ruleset.Recall, ruleset.Teleport, ruleset.Refill, ruleset.Scavenge, ruleset.Devour,
		ruleset.Pick, ruleset.Pilfer, ruleset.Track, ruleset.Locate, ruleset.Fetch, ruleset.Tame, ruleset.Double, ruleset.Raise,
	}
	// A builder cannot choose the tone of speech, which marks the words of players.
	tones = strings.Fields("strong quiet harm danger gain triumph treasure omen alert")
)

func (c *compiler) compileTriggers(written *format.Triggers) (triggers ruleset.Triggers) {
	for trigger, outcomes := range [...][]format.Outcome{
		ruleset.OnJoin: written.OnJoin, ruleset.OnHit: written.OnHit, ruleset.OnAttack: written.OnAttack,
		ruleset.OnStruck: written.OnStruck, ruleset.OnKill: written.OnKill, ruleset.OnRound: written.OnRound,
		ruleset.OnVictory: written.OnVictory, ruleset.OnDying: written.OnDying, ruleset.OnDeath: written.OnDeath,
		ruleset.OnLevel: written.OnLevel, ruleset.OnMove: written.OnMove, ruleset.OnFlee: written.OnFlee,
		ruleset.OnTake: written.OnTake, ruleset.OnWear: written.OnWear, ruleset.OnPart: written.OnPart,
	} {
		triggers[trigger] = c.compileOutcomes(outcomes, 0)
	}
	return triggers
}

func (c *compiler) compileOutcomes(written []format.Outcome, depth int) (outcomes []ruleset.Outcome) {
	for i := range written {
		c.outcomes++
		line := written[i].LineOf("")
		switch {
		case i == maxOutcomesInList || depth == maxOutcomeDepth:
			cause := fmt.Sprintf("a list has at most %d outcomes, and they nest at most %d deep", maxOutcomesInList, maxOutcomeDepth)
			c.fail(line, cause, "move some into an action or a script")
			return outcomes
		case c.outcomes == maxOutcomes+1:
			c.fail(line, fmt.Sprintf("the rules have over %d outcomes", maxOutcomes), "take some out")
		}
		if c.outcomes > maxOutcomes {
			return outcomes
		}
		if outcome, isUsable := c.compileOutcome(&written[i], depth); isUsable {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

func (c *compiler) compileOutcome(written *format.Outcome, depth int) (o ruleset.Outcome, isUsable bool) {
	o = ruleset.Outcome{
		If:            c.formula(written.If, "if", written.LineOf("if")),
		On:            choose(c, written.On, "recipient", recipients),
		Amount:        c.formula(written.Amount, "amount", written.LineOf("amount")),
		Deed:          underscored(written.Deed.Word),
		Message:       c.text(cmp.Or(written.Refuse, written.Tell), "its text", written.LineOf("tell")),
		IsAboutTarget: written.AboutTarget,
		Shows:         c.formula(written.Shows, "shows", written.LineOf("shows")),
		Then:          c.compileOutcomes(written.Then, depth+1),
		Otherwise:     c.compileOutcomes(written.Otherwise, depth+1),
	}
	var tone event.Tone
	// A tone that is unknown has been reported, and is read as the plain one.
	_ = tone.UnmarshalText([]byte(choose(c, written.Tone, "tone", tones)))
	o.Tone = tone
	if o.Deed != "" && !c.rules.Words.Has(wording.DeedPrefix+o.Deed) {
		fix := fmt.Sprintf(`add wording.%s%.64s = { actor = "You ...", text = "{Who} ..." }, or use tell`, wording.DeedPrefix, o.Deed)
		c.fail(written.Deed.Line, "there is no wording for the deed "+worldfile.Quote(o.Deed), fix)
		o.Deed = ""
	}
	kinds := c.setKind(&o, written)
	if o.Amount.IsEmpty() {
		o.Amount = ruleset.Constant(1)
	}
	switch {
	case len(kinds) > 1:
		c.fail(written.LineOf(kinds[1]), "an outcome has both "+kinds[0]+" and "+kinds[1], "split it into two outcomes")
		return o, false
	case len(kinds) == 0:
		o.Kind = ruleset.Tell
	}
	return o, o.Kind != ""
}

// setKind gives an outcome its kind and its object, and returns each key that was written for that. It leaves the kind empty
// if the object is unknown.
func (c *compiler) setKind(o *ruleset.Outcome, written *format.Outcome) (keys []string) {
	set := func(key string, isWritten bool, resolve func() (isKnown bool)) {
		if !isWritten {
			return
		}
		keys = append(keys, key)
		o.Kind = ruleset.OutcomeKind(key)
		if !resolve() {
			o.Kind = ""
		}
	}
	withFormula := func(key string, source format.Formula) {
		set(key, source != "", func() bool {
			o.Amount = c.formula(source, key, written.LineOf(key))
			return true
		})
	}
	withWord := func(key string, isWritten bool, word func() string) {
		set(key, isWritten, func() bool {
			o.Word = word()
			return o.Word != ""
		})
	}
	withValue := func(key string, choice format.Choice) {
		set(key, choice.Word != "", func() (isKnown bool) {
			o.Value, isKnown = c.changeable(choice.Word, choice.Line)
			return isKnown
		})
	}
	withFormula("attack", written.Attack)
	withFormula("hit", written.Hit)
	withFormula("damage", written.Damage)
	withFormula("steal", written.Steal)
	withFormula("experience", written.Experience)
	withValue("change", written.Change)
	withValue("set", written.Set)
	set("effect", written.Effect.Word != "", func() bool {
		o.Effect = find(c, &c.rules.Effects, "effect", written.Effect.Word, written.Effect.Line)
		return o.Effect != nil
	})
	set("action", written.Action.Word != "", func() bool {
		o.Action = find(c, &c.rules.Actions, "action", written.Action.Word, written.Action.Line)
		return o.Action != nil
	})
	set("teach", written.Teach.Word != "", func() bool {
		o.Skill = find(c, &c.rules.Skills, "skill", written.Teach.Word, written.Teach.Line)
		return o.Skill != nil
	})
	withWord("end", written.End.Word != "", func() string { return c.effectOrTag(written.End.Word, written.End.Line) })
	withWord("give", written.Give.ID != "", func() string { return c.Item(written.Give) })
	withWord("take", written.Take.ID != "", func() string { return c.Item(written.Take) })
	withWord("move", written.Move.ID != "", func() string { return c.Room(written.Move) })
	withWord("flag", written.Flag != "", func() string { return string(written.Flag) })
	set("refuse", written.Refuse != "", func() bool { return true })
	set("does", written.Does.Word != "", func() bool {
		o.Kind = choose(c, written.Does, "thing to do", plainKinds)
		return o.Kind != ""
	})
	if ruleset.Includes([]ruleset.Outcome{{Kind: o.Kind}}, ruleset.Attack, ruleset.Hit) && c.all.Fights == nil && written.LineOf("") > 0 {
		c.fail(written.LineOf(string(o.Kind)), "it attacks, and these rules have no fights", "add [fights], or use damage")
		o.Kind = ""
	}
	return keys
}
