package telnet

import (
	"fmt"
	"strings"
	"testing"
)

func TestGMCPIsSentOnlyWhileAgreed(t *testing.T) {
	eachReadSize(t, "on and off", func(t *testing.T, p *peer) {
		p.SendGMCP("Early", nil)
		p.send(wire("fffdc9"))
		p.SendGMCP("Char.Vitals", []byte(`{"hp":9}`))
		p.SendGMCP("Odd", []byte("\xff\xf0"))
		p.send(wire("fffec9"))
		p.SendGMCP("Late", nil)
		p.expect(gmcp(`Char.Vitals {"hp":9}`) + gmcp("Odd \xff\xff\xf0") + wire("fffcc9"))
		if p.SpeaksGMCP() || p.Wants("Char") {
			t.Error("GMCP is still in force")
		}
	})
}

func TestPing(t *testing.T) {
	eachReadSize(t, "two good, one bad", func(_ *testing.T, p *peer) {
		p.send(wire("fffdc9") + gmcp("Core.Ping") + gmcp("core.PING 120") + gmcp("Core.Ping {"))
		p.expect(gmcp("Core.Ping") + gmcp("Core.Ping"))
	})
}

func TestWants(t *testing.T) {
	supports := func(rest string) string { return gmcp("Core.Supports." + rest) }
	char := supports(`Set ["char 1"]`)
	for _, c := range []struct{ name, in, wanted, unwanted string }{
		{"no list", "", "Char.Vitals Room.Info", ""},
		{"empty list", supports(`Set []`), "Core.Goodbye", "Char"},
		{"module", char, "Char CHAR.Vitals Char.Items.List", "Cha Character Room.Info"},
		{"submodule", supports(`Set ["Comm.Channel 1"]`), "Comm.Channel.Text", "Comm Comm.Mail"},
		{"set again", char + supports(`Set ["Room"]`), "Room.Info", "Char"},
		{"add", char + supports(`ADD ["Room 1"]`), "Char Room", "Comm"},
		{"remove", char + supports(`Add ["Char 2","Room 1"]`) + supports(`Remove ["CHAR"]`), "Room", "Char"},
		{"cut short", char + supports(`Set ["Room`), "Char", "Room"},
		{"wrong types", char + supports(`Set ["Room",1]`) + supports("Set null") + supports("Set"), "Char", "Room"},
		{"deep", char + supports("Set "+strings.Repeat("[", 4000)+strings.Repeat("]", 4000)), "Char", "Room"},
		{"oversized", char + supports(`Set ["Room"]`+strings.Repeat(" ", maxSubnegotiation)), "Char", "Room"},
	} {
		eachReadSize(t, c.name, func(t *testing.T, p *peer) {
			p.send(wire("fffdc9") + c.in + "look\n")
			p.expect("")
			p.expectInputs(line("look"))
			for want, names := range map[bool]string{true: c.wanted, false: c.unwanted} {
				for name := range strings.FieldsSeq(names) {
					if p.Wants(name) != want {
						t.Errorf("Wants(%q) is %v", name, !want)
					}
				}
			}
		})
	}
}

func TestModulesAreBounded(t *testing.T) {
	p := newPeer(t, 1000)
	long := strings.Repeat("a", maxModuleName+1)
	p.send(wire("fffdc9"))
	for i := range 1000 {
		p.send(gmcp(fmt.Sprintf(`Core.Supports.Add [%q,"M%d 1"]`, long, i)))
	}
	if held := len(p.modules.names); held != maxModules || p.Wants(long) {
		t.Errorf("holding %d modules, the long one: %v", held, p.Wants(long))
	}
}

func TestSendingGMCPDoesNotAllocate(t *testing.T) {
	p := newPeer(t, 1000)
	p.send(wire("fffdc9") + gmcp(`Core.Supports.Set ["Room 1","CHAR 1"]`))
	body := []byte(`{"hp":9}`)
	allocations := testing.AllocsPerRun(100, func() {
		if p.Wants("Char.Vitals") {
			p.SendGMCP("Char.Vitals", body)
		}
		p.out = p.out[:0]
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
