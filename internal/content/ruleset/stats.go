package ruleset

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Stats is what one hero or monster has under a ruleset: values, effects, cooldowns and the skills that they were taught.
//
// Whatever is saved is replaced and never changed in place. So a copy of a Stats can be encoded on another goroutine while its
// owner plays on.
type Stats struct {
	rules   *Ruleset
	calling *Calling
	// values is indexed by Value.Index. Each change copies the whole list, so its numbers have 32 bits to keep that copy small.
	values []storedValue
	saved  Saved
	// totals is derived from the effects and the worn items. It is nil while there are none.
	totals []int
	worn   []Grant
}

type storedValue int32

func toStored(n int) storedValue { return storedValue(Clamp(n)) } //nolint:gosec // MaxValue fits in 32 bits.

// An Active is an effect that someone is under. Seconds and Rounds are what is left of it, and are 0 if it has no such timer.
type Active struct {
	ID      string `json:"id"`
	Amount  int    `json:"amount"`
	Seconds int    `json:"seconds,omitempty"`
	Rounds  int    `json:"rounds,omitempty"`
}

// A Total is the index of one of the sums that effects and worn items add to.
type Total int

// These are the most values and effects that a ruleset can have.
const (
	MaxValues  = 96
	MaxEffects = 160
)

// ArmorBonus is the total that is added to a fighter's armor. The totals of effects and values follow it, interleaved,
// so that a small ruleset needs only a short list.
const ArmorBonus Total = 0

const totalsPerIndex = 3

// Total returns the total that holds the effect's amount.
func (e *Effect) Total() Total { return Total(1 + totalsPerIndex*e.Index) }

// Bonus returns the total that is added to the value.
func (v *Value) Bonus() Total { return Total(2 + totalsPerIndex*v.Index) }

// MaxBonus returns the total that is added to the value's maximum.
func (v *Value) MaxBonus() Total { return Total(3 + totalsPerIndex*v.Index) }

// BonusTotal returns the total that is added to "armor", to a value, or to "max_" and a value.
func (r *Ruleset) BonusTotal(name string) (total Total, isKnown bool) {
	id, isMax := strings.CutPrefix(name, "max_")
	switch v := r.Values.Get(id); {
	case name == "armor":
		return ArmorBonus, true
	case v == nil || !v.IsOfFighters():
		return 0, false
	case isMax || v == r.Health:
		return v.MaxBonus(), true
	default:
		return v.Bonus(), true
	}
}

// Grant returns what a trait adds while its item is worn, and its description. A trait is an effect, or a name for BonusTotal.
func (r *Ruleset) Grant(trait string, amount int) (grant Grant, summary string, isKnown bool) {
	if e := r.Effects.Get(trait); e != nil {
		if e.Summary == "" {
			return Grant{e.Total(), amount}, e.Name, true
		}
		return Grant{e.Total(), amount}, r.Words.Fill(e.Summary, "n", amount), true
	}
	total, isKnown := r.BonusTotal(trait)
	name := r.Words.Text("summary_armor_name")
	if v := r.Values.Get(strings.TrimPrefix(trait, "max_")); v != nil {
		name = v.Name
	}
	if v := r.Values.Get(strings.TrimPrefix(trait, "max_")); v != nil && total == v.MaxBonus() {
		name = r.Words.Text("summary_max", "value", v.Name)
	}
	return Grant{total, amount}, r.DescribeBonus(name, amount), isKnown
}

// A Grant is what a worn item adds to one total.
type Grant struct {
	Total  Total
	Amount int
}

// HasSame reports whether two stats have the same rules, the same teaching, and the same number for each value that a test picks.
func (s *Stats) HasSame(other *Stats, picks func(*Value) bool) bool {
	if s.rules != other.rules {
		return false
	}
	for i, n := range s.values {
		if n != other.values[i] && picks(s.rules.Values.All[i]) {
			return false
		}
	}
	return maps.Equal(s.saved.Taught, other.saved.Taught)
}

// Rules returns the ruleset that the stats were last fitted to, or nil.
func (s *Stats) Rules() *Ruleset { return s.rules }

// Calling returns the owner's calling, or nil.
func (s *Stats) Calling() *Calling { return s.calling }

// Fit moves the stats of c.Self to a ruleset. Each value that they lack gets its start, or else what the overrides give it.
func (s *Stats) Fit(c *Context, rules *Ruleset, calling *Calling, overrides []Amount) {
	if s.rules == rules {
		s.calling = calling
		return
	}
	saved := s.Export()
	*s = Stats{rules: rules, calling: calling, saved: saved, values: make([]storedValue, len(rules.Values.All)), worn: s.worn}
	s.saved.Values = maps.Clone(saved.Values)
	var missing []*Value
	for _, v := range rules.Values.All {
		if n, isKnown := saved.Values[v.ID]; isKnown && v.IsStored() {
			s.values[v.Index] = toStored(n)
			delete(s.saved.Values, v.ID)
		} else if v.IsStored() {
			missing = append(missing, v)
		}
	}
	// Values that start full go last, because their maximum may depend on the others.
	var startsFull []*Value
	for _, v := range missing {
		start := v.Start
		if i := slices.IndexFunc(overrides, func(a Amount) bool { return a.Value.ID == v.ID }); i >= 0 {
			start = overrides[i].Formula
		}
		s.values[v.Index] = toStored(start.Eval(c))
		if start.IsEmpty() && !v.Max.IsEmpty() {
			startsFull = append(startsFull, v)
		}
	}
	s.Retotal(c)
	for _, v := range startsFull {
		s.values[v.Index] = toStored(v.MaxOf(c))
	}
	s.setAsideExcess(c, missing)
}

// setAsideExcess keeps what a value has above its maximum, and gives back as much of that as the maximum now allows.
func (s *Stats) setAsideExcess(c *Context, started []*Value) {
	excess := maps.Clone(s.saved.Excess)
	for _, v := range s.rules.Values.All {
		if !v.IsStored() || slices.Contains(started, v) {
			continue
		}
		total := s.Stored(v) + excess[v.ID]
		s.values[v.Index] = toStored(min(total, v.MaxOf(c)))
		delete(excess, v.ID)
		if over := total - s.Stored(v); over > 0 {
			if excess == nil {
				excess = make(map[string]int)
			}
			excess[v.ID] = over
		}
	}
	s.saved.Excess = excess
}

// Stored returns a value without what effects and gear add to it.
func (s *Stats) Stored(v *Value) int {
	if v.Index >= len(s.values) {
		return 0
	}
	return int(s.values[v.Index])
}

// Store sets a value. The caller keeps it within its bounds.
func (s *Stats) Store(v *Value, n int) {
	if v.Index < len(s.values) && s.Stored(v) != n {
		s.values = slices.Clone(s.values)
		s.values[v.Index] = toStored(n)
	}
}

// Total returns one of the sums that effects and worn items add to.
func (s *Stats) Total(t Total) int {
	if int(t) >= len(s.totals) {
		return 0
	}
	return s.totals[t]
}

// Amount returns how much of an effect the owner has, from skills and from worn items together.
func (s *Stats) Amount(e *Effect) int { return s.Total(e.Total()) }

// AmountOf is like Amount, for a game whose own code knows an effect by its id.
func (s *Stats) AmountOf(effectID string) int {
	if s.rules == nil || s.rules.Effects.Get(effectID) == nil {
		return 0
	}
	return s.Amount(s.rules.Effects.Get(effectID))
}

// Worn returns what the owner's worn items grant, or a monster's traits. The caller must not change the list.
func (s *Stats) Worn() []Grant { return s.worn }

// SetWorn records what the owner's worn items grant. Retotal must follow.
func (s *Stats) SetWorn(worn []Grant) { s.worn = worn }

// Retotal computes the totals of c.Self again, and returns the work that it took. It must follow any change to effects or gear.
func (s *Stats) Retotal(c *Context) (work int) {
	// The list is made anew because a copy of a monster shares it.
	s.totals = nil
	if s.rules == nil || len(s.worn)+len(s.saved.Effects)+len(s.rules.Conditional) == 0 {
		return 0
	}
	for _, grant := range s.worn {
		s.add(grant.Total, grant.Amount)
	}
	for _, active := range s.saved.Effects {
		if e := s.rules.Effects.Get(active.ID); e != nil {
			s.add(e.Total(), active.Amount)
		}
	}
	for _, e := range s.rules.Conditional {
		work += e.While.Cost
		if e.While.Holds(c) {
			s.add(e.Total(), 1)
		}
	}
	amount := c.Amount
	for _, e := range s.rules.Effects.All {
		if e.Changes == nil || s.Amount(e) == 0 {
			continue
		}
		c.Amount = s.Amount(e)
		for _, change := range e.Changes {
			s.add(change.Total, Clamp(change.By.Eval(c)))
			work += change.By.Cost
		}
	}
	c.Amount = amount
	return work + len(s.rules.Effects.All) + len(s.worn)
}

func (s *Stats) add(t Total, amount int) {
	if missing := int(t) + 1 - len(s.totals); missing > 0 {
		s.totals = append(s.totals, make([]int, missing)...)
	}
	s.totals[t] = Clamp(s.totals[t] + amount)
}

// MaxActive is the most effects that one fighter can be under, apart from those of worn items.
const MaxActive = 24

// Effects returns the effects that skills have added, including any that the rules lack. The caller must not change the list.
func (s *Stats) Effects() []Active { return s.saved.Effects }

// AddEffect adds an effect or stacks it, and reports whether it could. Retotal must follow.
func (s *Stats) AddEffect(e *Effect, added Active) bool {
	effects := slices.Clone(s.saved.Effects)
	i := slices.IndexFunc(effects, func(a Active) bool { return a.ID == e.ID })
	if i < 0 && len(effects) >= MaxActive {
		return false
	}
	if i < 0 {
		s.saved.Effects = append(effects, added)
		return true
	}
	switch old := effects[i]; e.Stacks {
	case Sum:
		added.Amount = Clamp(added.Amount + old.Amount)
	case Highest:
		added.Amount = max(added.Amount, old.Amount)
	case Extend:
		added = Active{e.ID, max(added.Amount, old.Amount), Clamp(added.Seconds + old.Seconds), Clamp(added.Rounds + old.Rounds)}
	}
	effects[i] = added
	s.saved.Effects = effects
	return true
}

// Update calls change for a copy of each effect that the rules have, and keeps the result. An effect whose amount becomes 0 is
// removed. Update returns those as they were before. Retotal must follow if isChanged is true.
func (s *Stats) Update(change func(*Effect, Active) Active) (ended []Active, isChanged bool) {
	var kept []Active
	for i, before := range s.saved.Effects {
		after := before
		if e := s.rules.Effects.Get(before.ID); e != nil {
			after = change(e, before)
		}
		if after != before && !isChanged {
			isChanged = true
			kept = append(kept, s.saved.Effects[:i]...)
		}
		if after.Amount == 0 {
			ended = append(ended, before)
		} else if isChanged {
			kept = append(kept, after)
		}
	}
	if isChanged {
		s.saved.Effects = kept
	}
	return ended, isChanged
}

// Preventing returns the effect that keeps the owner from an activity, or nil.
func (s *Stats) Preventing(activity Activity) *Effect {
	if s.totals == nil {
		return nil
	}
	for _, e := range s.rules.Effects.All {
		if e.Prevents != nil && s.Amount(e) != 0 && slices.Contains(e.Prevents, activity) {
			return e
		}
	}
	return nil
}

// ReadyAt returns the time, in milliseconds, at which a skill's cooldown ends.
func (s *Stats) ReadyAt(skill *Skill) int64 { return s.saved.Ready[skill.ID] }

// StartCooldown keeps a skill from being used until a time. It also forgets the cooldowns that have ended by now.
func (s *Stats) StartCooldown(skill *Skill, now, until int64) {
	ready := map[string]int64{skill.ID: until}
	for id, at := range s.saved.Ready {
		if at > now && id != skill.ID {
			ready[id] = at
		}
	}
	s.saved.Ready = ready
}

// Proficiency returns how well a skill has been taught to the owner, or what their calling starts with if that is more.
func (s *Stats) Proficiency(skill *Skill) int {
	if s.calling == nil {
		return s.saved.Taught[skill.ID]
	}
	return max(s.saved.Taught[skill.ID], s.calling.Proficiency[skill.ID])
}

// Taught returns the proficiency in each skill that has been taught. The caller must not change the map.
func (s *Stats) Taught() map[string]int { return s.saved.Taught }

// Teach adds to the owner's proficiency in a skill. At 0 they no longer know it, unless their calling grants it.
func (s *Stats) Teach(skill *Skill, amount int) {
	taught := make(map[string]int, len(s.saved.Taught)+1)
	maps.Copy(taught, s.saved.Taught)
	taught[skill.ID] = Clamp(s.Proficiency(skill) + amount)
	if taught[skill.ID] <= 0 {
		delete(taught, skill.ID)
	}
	s.saved.Taught = taught
}

// Skills returns the skills that a hero of a level can use: those that everyone has, then their calling's, then those that
// they were taught.
func (s *Stats) Skills(level int) (skills []*Skill) {
	for _, skill := range s.rules.Skills.All {
		if skill.User == Everyone {
			skills = append(skills, skill)
		}
	}
	add := func(skill *Skill) {
		if !slices.Contains(skills, skill) {
			skills = append(skills, skill)
		}
	}
	for _, grant := range cmp.Or(s.calling, new(Calling)).Learns {
		if grant.Level <= level {
			add(grant.Skill)
		}
	}
	for _, skill := range s.rules.Skills.All {
		if len(s.saved.Taught) > 0 && s.saved.Taught[skill.ID] > 0 && skill.User == Learners {
			add(skill)
		}
	}
	return skills
}
