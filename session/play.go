package session

import (
	"errors"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// play runs commands, one at a time, until the player or the server ends it.
func (s *session) play() error {
	for {
		i, err := s.awaitLine()
		if err == nil {
			err = s.runLine(i)
		}
		if errors.Is(err, errNoMore) { // perhaps in answer to a question
			s.typed.insert(0, typed{quits: true, echoed: true})
		} else if err != nil && !errors.Is(err, errCancelled) {
			return err
		}
	}
}

// awaitLine returns the place of the next line to run, having first put the hero somewhere.
func (s *session) awaitLine() (int, error) {
	for allowed := false; ; {
		// A paste may never need to wait, and the link must not fill meanwhile.
		s.catchUp()
		if s.display.Buffered() >= flushAt {
			if err := s.flush(); err != nil {
				return 0, err
			}
		}
		if err := s.waitForSave(); err != nil {
			return 0, err
		}
		s.schedule.reportDiscards()
		if err := s.lobby.findGame(); err != nil {
			return 0, err
		}
		if err := s.troupe.settle(); err != nil {
			return 0, err
		} else if s.at.Zone == 0 { // they were turned away from their leader's game
			continue
		}
		s.panel.countBank()
		s.chat.showKeptTells()
		var err error
		switch i := s.schedule.next(); {
		case i >= 0 && !allowed:
			allowed = true
			err = s.throttle() // the run may end meanwhile, and the line go with it
		case i >= 0:
			return i, nil
		case s.typed.len() == 0 && s.typed.ended:
			return 0, errNoMore
		default:
			s.showWaiting()
			err = s.rest(nil)
		}
		if err != nil {
			return 0, err
		}
	}
}

// showWaiting keeps quiet for a script, unless it has sent more since its hero became busy.
func (s *session) showWaiting() {
	waiting, isNews := s.schedule.waiting()
	s.panel.showWaiting(waiting.Lines)
	if isNews && (s.needs.Hints || s.typed.burst != s.schedule.lastBurst) {
		s.show(wire.ForActor(waiting))
	}
}

func (s *session) runLine(i int) error {
	in, err := s.takeUp(i, false)
	if err == nil {
		err = s.update() // a MUD client may ask for GMCP at any time
	}
	if err != nil {
		return err
	}
	if isShort, err := s.spellOut(i, in); isShort {
		return err
	}
	c, rest := s.words.resolveTyped(in)
	if s.hero.AFK != "" && c.name != "afk" && !in.deferred {
		if err := s.chat.backAtKeyboard(); err != nil {
			return err
		}
	}
	if c.verb != nil && c.verb.Supersedes {
		i = s.schedule.dropMovesBefore(i)
	}
	s.schedule.begin(c, in)
	defer s.schedule.end()
	s.lobby.retrying, s.lobby.abbreviated = in.deferred, !in.quits && len(strings.TrimSpace(in.Line)) < len(c.name)
	if c.run != nil {
		err = c.run(s, rest)
	} else {
		err = s.do(c, rest, in.burst)
	}
	if errors.Is(err, errLater) {
		s.schedule.putBack(i, in, c)
		return nil
	}
	return err
}

// do has the hero's zone carry out a verb.
func (s *session) do(c *command, argument string, burst uint32) error {
	if s.schedule.repeatsOrder(c, argument, burst) {
		s.hint("You are already carrying out an order. Type stop to call it off.")
		return nil
	}
	takes := game.Way
	if !c.isExit {
		takes = c.verb.Takes
	}
	switch {
	case takes == game.Speech:
		if err := s.chat.mayTalk(c.usage(), argument); err != nil {
			return err
		}
		if word := s.words.synonym(argument); s.words.world != nil && content.DirectionOf(word) == nil && s.words.hasExit(word) {
			defer s.hint("To use a word here, rather than say it, type it alone.")
		}
	case takes != game.Anything && !c.isExit:
		argument = s.words.synonym(argument)
	}
	input := c.input(argument)
	if input.Kind == game.Unfollow && s.troupe.leader != "" && !s.at.Follows {
		return s.troupe.part()
	}
	if takes == game.Way && !s.words.mayBeExit(input.Text) {
		return s.tryUnknown(c, input)
	}
	err := s.act(input)
	if err == nil && s.at.Busy && c.verb != nil && c.verb.When == game.NextRound {
		s.schedule.order = input
		s.schedule.orderBurst = burst
	}
	return err
}

// tryUnknown has the game refuse a word, or refuses it here if the game would take time to.
func (s *session) tryUnknown(c *command, input game.Input) error {
	if elsewhere := s.words.explain(input.Text); c.isExit && elsewhere != "" {
		s.refuse(elsewhere)
		if !s.at.Busy {
			s.question = s.lastQuestion
		}
		return nil
	}
	if s.at.Delays(game.NextRound) {
		s.refuse(s.words.game.Wording.UnknownWord)
	} else if err := s.act(input); err != nil {
		return err
	}
	s.suggest(input.Text, s.words.commandNames())
	return nil
}

func (s *session) takeDelivery() bool {
	if s.link == nil {
		return false
	}
	select {
	case d := <-s.link.Deliveries():
		s.receive(&d)
		return true
	default:
		return false
	}
}

func (s *session) receive(d *wire.Delivery) {
	if d.DropQueuedMoves {
		s.schedule.voidMoves() // before the situation changes, since words mean what they did when typed
	}
	s.lobby.follow(d)
	hadBuilderText := s.words.policy.BuilderText
	s.at = d.Location
	s.words.follow(&s.at.InputState, s.host.Worlds.Get(s.at.Spec.World))
	s.display.IndentBuilt(hadBuilderText || s.words.policy.BuilderText) // The delivery that ends a visit has the realm's last words.
	s.troupe.moved = s.troupe.moved || s.at.Zone == 0
	for _, m := range wire.SumUpCrowds(d.Messages) {
		if s.troupe.hear(m) || s.ignores(m) {
			continue
		}
		if _, isKept := m.Event.(wire.TellsKept); isKept {
			s.chat.tellsKept = true
			continue
		}
		s.chat.hear(m)
		s.show(m)
		if s.needs.Hints {
			s.teachAbout(m.Event)
		}
		if summary, ended := m.Event.(wire.Summary); ended && s.host.Solo == nil {
			s.beckon(summary.Run)
		}
	}
	s.display.IndentBuilt(s.words.policy.BuilderText)
	s.panel.refresh(d.Status)
	if s.at.Busy || s.at.Zone == 0 {
		s.question = nil
	}
	if !s.at.Busy || d.Ended != "" || s.at.Zone == 0 {
		s.schedule.order = game.Input{}
	}
	if d.Reply != wire.NoReply {
		s.reply = d.Reply
		s.refusal = d.Refusal
	}
}

func (s *session) beckon(run game.Run) {
	for _, g := range game.All() {
		if g.Help.Advertise != nil && g.Help.Advertise(run) != nil {
			s.report(g.Help.Advertise(run)...)
		}
	}
}

var keepLesson = game.Tip{
	Bit: 4, Words: "You are a guest. Type password to keep this hero and all they have.",
	Due: func(e event.Event, s game.InputState) bool {
		summary, ok := e.(wire.Summary)
		return ok && summary.Gold > 0 || s.Progress > 1 && s.Spec.Policy().Visited
	},
}

func (s *session) teachAbout(e event.Event) {
	for i := range s.words.game.Help.Tips {
		s.teach(&s.words.game.Help.Tips[i], e, &s.at.InputState)
	}
	if !s.hero.Lasting && s.host.Store != nil {
		s.teach(&keepLesson, e, &s.at.InputState)
	}
}

// complete returns the whole lines that Tab could make of a line.
func (s *session) complete(line string) []string {
	word, partial, hasArgument := strings.Cut(line, " ")
	head := word + " "
	candidates := []string(nil)
	switch c, _ := s.words.resolve(word); {
	case !hasArgument:
		head = ""
		partial = word
		candidates = s.words.commandNames()
	case c.completes != nil:
		candidates = c.completes(s)
	case s.panel.status != nil:
		for _, target := range s.panel.status.TypedChoices() {
			if verb, argument := text.CutWord(target.Line); verb == c.name {
				candidates = append(candidates, argument)
			}
		}
	}
	var lines []string
	for _, candidate := range candidates {
		if strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(partial)) {
			lines = append(lines, head+candidate)
		}
	}
	return lines
}
