package dg

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A recorder is a Host that notes each command. Every subject has the fields name and next, and nothing else.
type recorder struct {
	done      []string
	variables map[ID]Variables
	work      int
}

const (
	recorderSelf  = 7
	recorderLimit = 20_000
)

func (r *recorder) Self() ID                          { return recorderSelf }
func (r *recorder) Variables(id ID) Variables         { return r.variables[id] }
func (r *recorder) SetVariables(id ID, all Variables) { r.variables[id] = all }
func (r *recorder) Do(line string)                    { r.done = append(r.done, strings.TrimSpace(Unquote(line))) }
func (r *recorder) DoTyped(line string)               { r.Do("typed " + line) }
func (r *recorder) Charge(work int)                   { r.work += work }

func (r *recorder) Builtin(name, field, _ string) string {
	if name == "random" {
		return field
	}
	return strings.TrimSpace(ActionVariable(name))
}

func (r *recorder) Field(value, field, argument string) string {
	id, _ := ParseRef(value)
	switch field {
	case "name":
		return "number " + id.String() + argument
	case "next":
		return (id + 1).Ref()
	}
	remembered, _ := r.variables[id].Get(field)
	return remembered
}

func (r *recorder) Status() Status {
	if r.work > recorderLimit {
		return MustStop
	}
	return MayGoOn
}

// play runs a script to its end. It saves and restores the run at each wait, and notes the wait among the commands.
func play(t testing.TB, script string, variables ...string) (*recorder, Result) {
	t.Helper()
	program, err := Compile(script)
	if err != nil {
		t.Fatal(err)
	}
	host := &recorder{variables: make(map[ID]Variables)}
	run := new(Run)
	for pair := range slices.Chunk(variables, 2) {
		run.Set(pair[0], pair[1])
	}
	first := run.Continue(program, host)
	for result := first; result.Wait != nil; result = run.Continue(program, host) {
		host.done = append(host.done, fmt.Sprintf("<%d %d>", result.Wait.Unit, result.Wait.Amount))
		saved, err := json.Marshal(run)
		run = new(Run)
		if err != nil || json.Unmarshal(saved, run) != nil {
			t.Fatalf("the run cannot be saved: %v", err)
		}
	}
	return host, first
}

func TestScripts(t *testing.T) {
	for _, test := range []struct{ script, want string }{
		{"* nothing; say a;; SAY b", "say a; SAY b"},
		{"if 1; a; else; b; end; c", "a; c"},
		{"if 0; a; elseif 0; b; elseif x; c; elseif 1; d; else; e; end", "c"},
		{"if 0; if 1; a; else; b; end; else; c; endif; d", "c; d"},
		{"end; else; done; a; if 0; b", "a"},
		{"set i 0; while %i% < 3; eval i %i% + 1; a%i%; done; b", "a1; a2; a3; b"},
		{"while 1; if 1; break; end; a; done; b", "b"},
		{"switch 1 + 1; case 1; a; case 2; case 3; b; case 4; c; break; default; d; done; e", "b; c; e"},
		{"switch x; case y; switch 1; case x; a; done; default; b; done", "b"},
		{"switch Ann; case ANN; a; done; switch 1; case 2; b; done; c", "a; c"},
		{"a; break; b", "a"},
		{"a; halt; b", "a"},
		{"if 1; set x 5; wait 2 s; a%x%; end; wait 3; wait 1 t; wait until 6:30; wait until 1415", "<0 20>; a5; <0 3>; <1 1>; <2 390>; <2 855>"},
		{"set Town 30; set arg town square; eval to %%%arg.car%%%; go %to% %arg.cdr%", "go 30 square"},
		{"say 100%% or 50% off", "say 100% or 50% off"},
		{"say [%nobody%] [%nobody.name%] %self.next.next.name(!)% %random.6%", "say [] [] number 9! 6"},
		{"set x !; %send% %self.name(%x%)%", "msend number 7!"},
		{"set w héllo; say %w.strlen% %w.charat(2)% %w.contains(LL)% %w.contains()% [%w.charat(9)%]", "say 5 é 1 0 []"},
		{"set c l; set d exa; set e zz; say %c.mudcommand% %d.mudcommand% [%e.mudcommand%]", "say look examine []"},
		{"extract w 2 a b c; dg_letter l 3 wxyz; makeuid u 3 + 4; say %w% %l% %u.name%", "say b y number 7"},
		{"set x 1; global x; set y 2; remote y 8; say %self.x% %self.next.y%; unset x; rdelete y 8; say %x%%self.next.y%", "say 1 2; say"},
		{"context 1; set x a; global x; context 2; say [%x%]; set x b; global x; context 1; say %x%", "say []; say a"},
	} {
		host, _ := play(t, strings.ReplaceAll(test.script, ";", "\n"))
		if got := strings.Join(host.done, "; "); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.script, got, test.want)
		}
	}
}

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		"10 - 2 - 3": "11", "(10 - 2) - 3": "5", "2 + 3 * 4": "14", "7 / 2": "3", "7 / 0": "0", "-5 + 2": "-7", "(-5) + 2": "-3",
		"Magic User == magic user": "1", "010 == 10": "1", "9 < 10": "1", "b >= a": "1", "a9 < a10": "0", "bridge /= RID": "1",
		"bridge /=": "0", "!": "1", "!0": "1", "!x": "0", "0 || x": "1", "1 && 0x": "0", `"a-b"`: `"a-b"`,
		"2000000000 * 2000000000": "2147483647", "1 == 1 && (2 > 3 || 1)": "1",
	} {
		if host, _ := play(t, "eval x "+expression+"\n= %x%"); host.done[0] != "= "+want {
			t.Errorf("%s %s, want %s", expression, host.done[0], want)
		}
	}
}

func TestTheFirstWaitHandsBackTheResultSoFar(t *testing.T) {
	for script, want := range map[string]bool{"a": true, "return 0\na": false, "wait 1\nreturn 0": true, "return 0\nreturn 1": true} {
		if _, result := play(t, script); result.Allows != want {
			t.Errorf("%q allows: %v", script, result.Allows)
		}
	}
}

func TestALoopPausesAndThenEnds(t *testing.T) {
	host, _ := play(t, "while 1\na\ndone\nb")
	all := strings.Join(host.done, "")
	if strings.Count(all, "a") != MaxTurns || strings.Count(all, "<") != MaxTurns/turnsBeforePause || strings.Contains(all, "b") {
		t.Error(all)
	}
}

func TestWhatAPlayerTypesIsNeverRun(t *testing.T) {
	const typed = "%self.name% }7"
	host, _ := play(t, "eval x %speech%\neval y %x%\nsay %y%\nset w %speech.cdr%\nsay %w.name%\n%speech%", "speech", Quote(typed))
	if want := []string{"say " + typed, "say number 0", typed}; !slices.Equal(host.done, want) {
		t.Errorf("got %q, want %q", host.done, want)
	}
}

func TestWhatAPlayerTypesIsPassedOnAsNoAction(t *testing.T) {
	for _, test := range []struct{ script, typed, want string }{
		{"%force% %arg%", "guard smile", "mforce guard smile"},
		{"%force% %arg%", "guard mload obj 1", "typed mforce guard mload obj 1"},
		{"%force% %arg% kill Ann", "guard MPURGE", "typed mforce guard MPURGE kill Ann"},
		{"mforce guard %arg%", "dg_cast 'heal' Ann", "typed mforce guard dg_cast 'heal' Ann"},
		{"%force% guard %arg%", "mforce Bob drop all", "typed mforce guard mforce Bob drop all"},
		{"%at% 1 %arg%", "wteleport Ann 2", "typed mat 1 wteleport Ann 2"},
		{"%at% 1 %force% guard %arg%", "mpurge", "typed mat 1 mforce guard mpurge"},
		{"set order %arg%\n%order%", "mload obj 1", "typed mload obj 1"},
		{"set order %arg%\n%order%\nsay %x%", "set x 1", "set x 1say"},
		{"set order wforce %arg% look\n%order%", "Ann", "wforce Ann look"},
		{"%at% %arg% %echo% A bell rings.", "1", "mat 1 mecho A bell rings."},
	} {
		if host, _ := play(t, test.script, "arg", Quote(test.typed)); strings.Join(host.done, "") != test.want {
			t.Errorf("%s with %q did %q", test.script, test.typed, host.done)
		}
	}
}

func TestWordsAndCommandsThatFireATrigger(t *testing.T) {
	for _, test := range []struct {
		argument string
		number   int
		words    string
		want     bool
	}{
		{"open up", 0, "Please, OPEN up!", true}, {"open up", 0, "open upwards", false}, {"yes", 0, "eyes, yes", true},
		{`aye "of course"`, 1, "of", false}, {`aye "of course"`, 1, "why, of course", true}, {`aye "of course"`, 1, "Aye.", true},
		{"*", 1, "anything", true}, {"", 0, "anything", false},
	} {
		if trigger := (Trigger{Argument: test.argument, Number: test.number}); trigger.MatchesWords(test.words) != test.want {
			t.Errorf("%+v", test)
		}
	}
	if !MatchesCommand("pu", "PULL") || MatchesCommand("pull", "pu") || MatchesCommand("", "pu") || !MatchesCommand("*", "x") {
		t.Error("a command trigger hears the wrong words")
	}
}

func TestCheckSaysWhatATriggerLacks(t *testing.T) {
	program, _ := Compile("say hi\n\n%at% 3 oset 1 2\nif %actor.pref(x)%\nnop %actor.level(3)% %actor.level%\ndg_cast 'gust' x\ndg_cast 'heal'\nsel x")
	hasSpell := func(name string) bool { return name == "heal" }
	lacks, ignored := program.Check(Monster, hasSpell)
	want := []Note{{3, "the command oset"}, {4, "the field pref"}, {5, "setting the field level"}, {6, "the spell gust"}, {8, "the command sell"}}
	if !slices.Equal(lacks, want) || ignored != nil {
		t.Errorf("it lacks %v and ignores %v", lacks, ignored)
	}
	if _, ignored := program.Check(Room, hasSpell); !slices.Equal(ignored, []Note{{1, "say"}, {8, "sel"}}) {
		t.Errorf("a room ignores %v", ignored)
	}
}

func FuzzScripts(f *testing.F) {
	f.Add("while %i% < 3\neval i %i% + 1\nswitch %i%\ncase 1\nwait 1\nbreak\ndefault\nset x %x%%x%a\ndone\ndone", "a b")
	f.Add("if (%a.b(%c.d(e)%)% || \"x\nelse\nglobal speech\nremote speech 3\nend\n%%%speech.car%%%", "%}")
	f.Add(strings.Repeat("(", 900)+"\neval x "+strings.Repeat("1-", 600), "")
	f.Fuzz(func(t *testing.T, script, speech string) {
		if len(script) > MaxSource || len(speech) > MaxLine/3 {
			t.Skip()
		}
		host, _ := play(t, script, "speech", Quote(speech))
		if host.work > recorderLimit+2*MaxLine {
			t.Errorf("it did %d units of work", host.work)
		}
		if i := slices.IndexFunc(host.done, func(line string) bool { return len(line) > MaxLine+len("typed ") }); i >= 0 {
			t.Errorf("a line has %d bytes", len(host.done[i]))
		}
		program, _ := Compile(script)
		program.Check(Monster, func(string) bool { return false })
	})
}
