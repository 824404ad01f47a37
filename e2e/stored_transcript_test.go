//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/websocket"
)

// ruleEvents are the types of message that report the results of the game's rules. Hints, notices, questions and talk are
// left out, since their words may change.
var ruleEvents = strings.Fields(`refused turn camp company gold restocked escape shifted versus hit defeated looted heard
	death map grave room passage exits lurking objects handled inventory adventure_over rebuilt atlas
	lineup die group round_won ready verdict relayed summary
	place folk things doorways note act quest narration speech building gear listing`)

// A heroStatus is the part of a status message that transcripts record. The fixtures contain the names of its fields.
type heroStatus struct {
	Game                 struct{ Kind, World, Mode, Difficulty string }
	Place                string
	Health, Gold, Rounds int
	Carrying             []string
	Enemies              []struct {
		Name   string
		Health int
	}
}

// Each line that a scenePlayer records starts with one of these prefixes.
const rulePrefix, statusPrefix, otherPrefix = "| ", "= ", "  "

// A scenePlayer plays over the WebSocket, where each message has a type.
type scenePlayer struct {
	*client
	// transcribed is how many bytes of the output have been added to the transcript.
	transcribed int
}

func (s *server) scenePlayer() *scenePlayer {
	s.t.Helper()
	conn, status := s.dialPage(s.pageURL())
	if conn == nil {
		s.t.Fatalf("the WebSocket is refused with status %d", status)
	}
	conn.SetReadLimit(-1)
	a := &scenePlayer{client: &client{t: s.t, in: lineFrames{conn}, out: newRecording()}}
	go a.record(conn)
	check(s.t, conn.Write(s.t.Context(), websocket.MessageText, []byte("{}")))
	return a
}

// record writes a whole frame at a time, so that no wait ends between an event and the status that follows it.
func (a *scenePlayer) record(conn *websocket.Conn) {
	defer a.out.end()
	for {
		var messages []struct {
			Type, Text string
			Data       json.RawMessage
		}
		if _, data, err := conn.Read(context.Background()); err != nil || json.Unmarshal(data, &messages) != nil {
			return
		}
		var frame strings.Builder
		for _, m := range messages {
			var now *heroStatus
			prefix := otherPrefix
			if m.Type == "status" && json.Unmarshal(m.Data, &now) == nil && now != nil {
				prefix = statusPrefix
				m.Text = fmt.Sprintf("%+v", *now)
			} else if slices.Contains(ruleEvents, m.Type) {
				prefix = rulePrefix
			}
			for line := range strings.SplitSeq(m.Text, "\n") {
				fmt.Fprintln(&frame, prefix+line)
			}
		}
		fmt.Fprint(a.out, frame.String())
	}
}

func linesWith(prefix, text string) (lines []string) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, prefix) {
			lines = append(lines, strings.TrimRight(line, " \n"))
		}
	}
	return lines
}

func (a *scenePlayer) statuses() []string { return linesWith(statusPrefix, a.out.String()) }

func (a *scenePlayer) latestStatus() string {
	all := a.statuses()
	return all[len(all)-1]
}

// A sceneRecorder plays a scene, and keeps a transcript of what the rules tell its heroes.
type sceneRecorder struct {
	players    []*scenePlayer
	transcript strings.Builder

	// confirmsLeaving is true if the server asks before a hero leaves a battle, as every release but the first does.
	confirmsLeaving bool
}

// transcribe adds the new messages of every hero to the transcript, and the status of the hero who moved.
func (c *sceneRecorder) transcribe(mover *scenePlayer, heading string) {
	// The mover syncs first, so the others have been sent everything that the move caused.
	mover.sync()
	fmt.Fprintf(&c.transcript, "> %s: %s\n", mover.name, heading)
	for _, a := range c.players {
		if a != mover {
			a.sync()
		}
		output := a.out.String()
		lines := linesWith(rulePrefix, output[a.transcribed:])
		a.transcribed = len(output)
		if a == mover {
			lines = append(lines, a.latestStatus())
		}
		for _, line := range lines {
			fmt.Fprintln(&c.transcript, a.name, line)
		}
	}
}

// playLines gives a scene's commands one at a time, so that their order is fixed.
func (c *sceneRecorder) playLines(lines []string) {
	for _, line := range lines {
		name, commands, _ := strings.Cut(line, ": ")
		i := slices.IndexFunc(c.players, func(a *scenePlayer) bool { return a.name == name })
		for command := range strings.SplitSeq(commands, ", ") {
			a := c.players[i]
			a.send(command)
			if command != leaveBattle {
				c.transcribe(a, command)
				continue
			}
			if c.confirmsLeaving {
				a.expect("(yes, no)?")
				a.send("yes")
			}
			c.players = slices.Delete(c.players, i, i+1) // This hero can answer nothing more.
		}
	}
}
