//go:build unix

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func TestControlCharactersReachNobodyElse(t *testing.T) {
	t.Parallel()
	forEachTransport(t, exactTransports, func(t *testing.T, via transport) {
		s := startServer(t)
		var listeners []*client
		for i, other := range allTransports {
			listeners = append(listeners, other.connect(s).login(fmt.Sprint("Ear", i)))
		}
		controls := []string{"\x1b[2J", "\u009b", "\u202e"}
		tainted := "hi" + strings.Join(controls, "")

		ann := via.connect(s)
		ann.send("Eve" + tainted + "!")
		ann.expect("A name is")
		ann.login("Ann").send("say "+tainted, "emote "+tainted, "shout "+tainted, "reseed "+tainted, "say done")
		for _, c := range listeners {
			lacks(t, c.expect("Ann says: hi", "* Ann hi", "Ann shouts: hi", "Ann says: done"), controls...)
		}
		s.admin("who").ok()
		lacks(t, s.log.String(), controls...)
	})
}

// peakMemory returns the most bytes that the server has held, or 0 if the system does not report it.
func (s *server) peakMemory() (bytes int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(peak, &bytes)
	return bytes << 10
}

func TestAHugeLineIsRefusedOnceAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	// The line is much larger than the garbage collector's slack, so a server that buffered it would visibly grow. Memory
	// is not checked under the race detector, which multiplies it.
	size := 40 << 20
	if raceEnabled {
		size = 10 << 20
	}
	huge := strings.Repeat("a", size)
	forEachTransport(t, exactTransports, func(t *testing.T, via transport) {
		s := startServer(t)
		ann := via.connect(s).login("Ann")
		before := s.peakMemory()
		for _, around := range [][2]string{{"", "\nlook\n"}, {"\x1b[200~", "\nlook\n\x1b[201~"}} {
			ann.write(around[0] + huge + around[1])
			occurs(t, ann.expect("Ann at 0,0")+ann.sync(), "too long", 1)
		}
		if grown := s.peakMemory() - before; !raceEnabled && grown > size/2 {
			t.Errorf("the server grew by %d bytes", grown)
		}
	})
}

func TestEveryCommandRunsHoweverItIsTimed(t *testing.T) {
	t.Parallel()
	forEachTransport(t, allTransports, func(t *testing.T, via transport) {
		ann := via.connect(startServer(t)).login("Ann")
		commands := []string{"say 1", "say 2", "say 3", "say 4", "say 5"}
		ranOnce := func() {
			t.Helper()
			occurs(t, ann.expect("You say: 1", "You say: 2", "You say: 3", "You say: 4", "You say: 5"), "You say", 5)
			occurs(t, ann.sync(), "You say", 1)
		}
		ann.send(commands...)
		ranOnce()
		for _, line := range commands {
			ann.send(line)
			// This pause is part of the input that is being tested.
			time.Sleep(20 * time.Millisecond)
		}
		ranOnce()
	})
}

func TestEveryLineEndingEndsOneLine(t *testing.T) {
	t.Parallel()
	forEachTransport(t, exactTransports, func(t *testing.T, via transport) {
		ann := via.connect(startServer(t)).login("Ann")
		ann.sync()
		ann.send("look")
		prompts := strings.Count(ann.sync(), wayQuestion)
		for _, line := range []string{"look\n", "look\r\n", "look\r\x00"} {
			for _, writes := range [][]string{{line}, strings.Split(line, "")} {
				for _, bytes := range writes {
					ann.write(bytes)
					// The pause puts each write in its own packet.
					time.Sleep(2 * time.Millisecond)
				}
				got := ann.sync()
				occurs(t, got, "Ann at 0,0", 1)
				// A stray empty line would cause an extra prompt.
				occurs(t, got, wayQuestion, prompts)
			}
		}
	})
}

// These are telnet commands, in the bytes that are sent for them.
const (
	goAhead        = "\xff\xf9"
	endOfRecord    = "\xff\xef"
	willEOR        = "\xff\xfb\x19"
	doEOR          = "\xff\xfd\x19"
	interrupt      = "\xff\xf4"
	doTimingMark   = "\xff\xfd\x06"
	wontTimingMark = "\xff\xfc\x06"
)

func TestTelnetMarksPromptsAndNothingElse(t *testing.T) {
	t.Parallel()
	for name, mark := range map[string]string{"GA": goAhead, "EOR": endOfRecord} {
		t.Run(name, func(t *testing.T) {
			ann := startServer(t).tcp()
			ann.expect(willEOR, nameQuestion+" "+goAhead)
			if mark == endOfRecord {
				ann.write(doEOR)
			}
			var got string
			for _, step := range [][2]string{
				{"?", nameQuestion}, {"Ann", wayQuestion}, {"help\nwho\nsay hi\nlook", wayQuestion},
				{"play private", "(5-10)?"}, {"5", wayQuestion},
			} {
				ann.send(step[0])
				got += ann.expect(step[1] + " " + mark)
			}
			ann.send("quit")
			for line := range strings.SplitSeq(got+ann.expectClosed(), "\r\n") {
				words, marked := strings.CutSuffix(line, " "+mark)
				if marked != strings.HasSuffix(strings.TrimSpace(words), "?") || strings.Contains(words, "\xff") {
					t.Errorf("wrongly marked: %q", line)
				}
			}
		})
	}
}

func TestTelnetPlaysOnAfterCtrlC(t *testing.T) {
	t.Parallel()
	t.Run("tcp", func(t *testing.T) {
		ann := startServer(t).tcp().login("Ann")
		for range 2 {
			ann.write(interrupt + doTimingMark)
			ann.expect(wontTimingMark)
		}
		ann.send("look")
		ann.expect("Ann at 0,0")
	})
	// The real client hides all output until its timing mark is answered.
	t.Run("telnet", func(t *testing.T) {
		s := startServer(t)
		ann := onTerminal(t, externalCommand(t, "telnet", loopback, s.port("telnet")), 80, 24).login("Ann")
		for i := range 2 {
			ann.write("\x03")
			ann.expect("^C")
			ann.write(fmt.Sprintf("say %d\r", i))
			ann.expect(fmt.Sprint("You say: ", i))
		}
		ann.write("look\r")
		ann.expect("Ann at 0,0")
	})
}
