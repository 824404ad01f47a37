package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// skillVerbs returns a verb for each of the rules' commands, such as cast, that the name of a skill follows.
func skillVerbs(rules *ruleset.Ruleset) (verbs []game.Verb) {
	for _, verb := range rules.Verbs {
		run := func(r *actions.Realm, h *game.Hero, typed string) error {
			hasVerb := func(s *ruleset.Skill) bool { return s.Verb == verb && s.User != ruleset.OnlyMonsters }
			skill, rest := skillNamed(r, h, typed, hasVerb)
			if skill == nil {
				return refuse(r, "verb_which_skill", "verb", verb.Name, "practice", hasPractice(rules))
			}
			useSkill(r, h, skill, rest)
			return nil
		}
		verbs = append(verbs, game.Verb{
			Name: verb.Name, Aliases: verb.Words, Kind: game.InputKind(game.SkillPrefix + "verb " + verb.Name), IsSkill: true,
			Args: rules.Words.Text("args_skill"), Group: "Fight", When: game.BetweenRounds, Run: anytime(run), Help: verb.Help,
		})
	}
	return verbs
}

// skillNamed finds the skill whose name starts some words, and returns the rest of them. The name may be in quotes, and each of its
// words may be cut short. The skill that fits the most words wins, and of those, one that the hero knows.
func skillNamed(r *actions.Realm, h *game.Hero, typed string, suits func(*ruleset.Skill) bool) (best *ruleset.Skill, rest string) {
	name := typed
	isQuoted := strings.IndexAny(typed, `'"`) == 0
	if isQuoted {
		name, rest, _ = strings.Cut(typed[1:], typed[:1])
	}
	words := strings.Fields(name)
	folded := strings.Fields(plain(name))
	most := 0
	for _, skill := range slices.Concat(h.Skills(), r.Catalog.Rules.Skills.All) {
		r.Charge(state.MatchWork)
		fitted := wordsFitting(folded, skill.Name)
		if fitted > most && suits(skill) && (!isQuoted || fitted == len(folded)) {
			best = skill
			most = fitted
		}
	}
	if !isQuoted {
		rest = strings.Join(words[min(most, len(words)):], " ")
	}
	return best, text.Trim(rest)
}

// wordsFitting counts the typed words that, in order, each start a word of a name.
func wordsFitting(typed []string, name string) (count int) {
	for word := range strings.FieldsSeq(text.WithoutAccents(name)) {
		if count == len(typed) || !strings.HasPrefix(word, typed[count]) {
			break
		}
		count++
	}
	return count
}

// useSkill has a hero use a skill. It lets the skill's script refuse before anything is paid.
func useSkill(r *actions.Realm, h *game.Hero, skill *ruleset.Skill, typed string) {
	if !actions.MayTry(r, h, skill, typed) || !triggersAllowSpell(r, h, skill, typed) {
		r.Prompt(h)
		return
	}
	order := game.Order{Kind: game.UseSkill, With: skill.ID}
	isAimed, err := aimOutsideFight(r, h, skill, &order, typed)
	switch {
	case !isAimed && err == nil, combat.SkillRefusal(r.Zone, h, skill) != "":
		orders.UseSkill(r.Zone, h, skill, typed)
	case err != nil:
		report(r, h, err)
		r.Prompt(h)
	default:
		orders.UseAtOnce(r.Zone, h, order)
	}
}

// triggersAllowSpell asks the DG triggers of the room and of the target about a skill that follows a verb, such as cast.
func triggersAllowSpell(r *actions.Realm, h *game.Hero, skill *ruleset.Skill, typed string) bool {
	if skill.Verb == nil || !actions.HasTriggers(r) || combat.SkillRefusal(r.Zone, h, skill) != "" {
		return true
	}
	what := actions.Happening{Event: dg.Cast, Actor: actions.Hero(h), Words: skill.ID}
	if typed != "" {
		what.Target.Monster = noticedMonster(r, h, typed, anyMonster)
	}
	if what.Target.Monster == nil && typed != "" {
		what.Thing, _ = gear.Find(h, typed, slices.Concat(state.Held(h), r.InSight(h)))
	}
	return actions.AskTriggers(r, what)
}

// aimOutsideFight aims an order at the thing that some words name, or at a monster that is not to be fought, and reports whether it did.
// Package orders finds any other target.
func aimOutsideFight(r *actions.Realm, h *game.Hero, skill *ruleset.Skill, order *game.Order, typed string) (isAimed bool, err error) {
	isForPet := skill.ReachesAnyone && !skill.Harms && !skill.TakesWords && !state.IsFighting(h)
	if pet := petAmong(r, h.Pets, withoutLeading(r, typed, "on", "at")); isForPet && pet != nil {
		order.Other = pet
		return true, nil
	}
	switch {
	case !skill.ReachesAnyone && !skill.ReachesItems:
		return false, nil
	case state.IsFighting(h) && skill.NeedsItem:
		return false, actions.NotInAFight
	case state.IsFighting(h):
		return false, nil
	}
	typed = withoutLeading(r, typed, "on", "at")
	needsMonster := skill.TakesWords && skill.ReachesAnyone
	if last := strings.LastIndexByte(typed, ' '); needsMonster && last >= 0 {
		order.Words, _ = cutAt(r, typed[:last]+" ", "from")
		order.Words = strings.TrimSuffix(text.Trim(order.Words), " "+r.Words.Word("from"))
		typed = typed[last+1:]
	}
	m := noticedMonster(r, h, typed, anyMonster)
	thing, isThing := gear.Find(h, typed, slices.Concat(state.Held(h), r.InSight(h)))
	isCharacter := typed == "" || orders.FriendNamed(r.Zone, h, typed) != nil
	switch {
	case isCharacter && !skill.NeedsItem && !needsMonster, m != nil && skill.Harms:
		return false, nil
	case m != nil && skill.ReachesAnyone && m.Prototype().Peaceful:
		return false, refuse(r, "attack_peaceful", "monster", m.Prototype().Noun())
	case m != nil && skill.ReachesAnyone:
		order.Other = m.Monster
	case isThing && skill.ReachesItems:
		order.OnThing = &thing
	case skill.NeedsItem:
		return false, refuse(r, "skill_needs_thing")
	case needsMonster:
		return false, refuse(r, "skill_needs_monster")
	default:
		return false, nil
	}
	return true, nil
}

func isBesideTeacher(r *actions.Realm, h *game.Hero) bool { return actions.Teacher(r, h) != nil }

func practice(r *actions.Realm, h *game.Hero, typed string) error {
	isTaught := func(s *ruleset.Skill) bool { return s.User == ruleset.Learners }
	if typed == "" {
		listProficiencies(r, h, isTaught)
		return nil
	}
	skill, _ := skillNamed(r, h, typed, isTaught)
	switch {
	case state.IsFighting(h):
		return actions.NotInAFight
	case skill == nil || !h.Knows(skill):
		return refuse(r, "practice_unknown", "name", typed)
	}
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	return actions.Practise(r, h, skill)
}

func listProficiencies(r *actions.Realm, h *game.Hero, isTaught func(*ruleset.Skill) bool) {
	costs := r.Catalog.Rules.Practice.Costs
	lessons := view.Lessons{Heading: r.Words.Text("practice_heading", "n", r.ValueOf(h, costs), "value", costs.Name)}
	hasTeacher := isBesideTeacher(r, h)
	for _, skill := range h.Skills() {
		if !isTaught(skill) {
			continue
		}
		r.Charge(state.MatchWork)
		lesson := view.Lesson{Skill: skill.Name, Proficiency: h.Stats.Proficiency(skill)}
		lesson.Line = r.Words.Text("practice_line", "skill", skill.Name, "n", lesson.Proficiency, "summary", r.SkillView(h, skill).Summary)
		if hasTeacher {
			lesson.Choices = event.Choices(r.Words.CommandWord("practice") + " " + skill.Name)
		}
		lessons.Skills = append(lessons.Skills, lesson)
	}
	r.Show(h, lessons)
}
