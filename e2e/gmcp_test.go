//go:build unix

package e2e

import (
	"compress/zlib"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

const doGMCP, doMSSP, doMCCP = "\xff\xfd\xc9", "\xff\xfd\x46", "\xff\xfd\x56"

func subnegotiation(option byte, payload string) string {
	return "\xff\xfa" + string([]byte{option}) + payload + "\xff\xf0"
}

func gmcp(message string) string { return subnegotiation(0xc9, message) }

// gmcpIn returns each whole message in some output, as a name and JSON.
func gmcpIn(output string) (messages [][2]string) {
	for _, after := range strings.Split(output, "\xff\xfa\xc9")[1:] {
		if message, _, whole := strings.Cut(after, "\xff\xf0"); whole {
			name, body, _ := strings.Cut(message, " ")
			messages = append(messages, [2]string{name, body})
		}
	}
	return messages
}

func TestGMCPTellsOfVitalsRoomsTalkAndEvents(t *testing.T) {
	t.Parallel()
	s := startServer(t, fightFlags...)
	ann := s.tcp()
	ann.write(doGMCP + gmcp(`Core.Hello {"client":"Test","version":"1"}`) + gmcp("core.ping 12"))
	ann.login("Ann")
	s.ssh().login("Bob").send(`say "hi"`)
	ann.expect(gmcp(`Comm.Channel.Text {"channel":"say","talker":"Bob","text":"Bob says: \"hi\""}`))
	ann.send("east", "east")
	ann.expect(gmcp(`Char.Vitals {"hp":86,"maxhp":100,"gold":30}`))
	ann.sync()

	all := ann.out.String()
	occurs(t, all, gmcp("Core.Ping"), 1)
	occurs(t, all, gmcp(`Char.Vitals {"hp":100,"maxhp":100,"gold":0}`), 1)
	occurs(t, all, gmcp(`Room.Info {"num":7001,"name":"0,0","area":"the shared catacomb","environment":"catacomb","exits":{"e":7002,"s":7008},"details":[]}`), 1)
	contains(t, all, `Room.Info {"num":7003,`, `Catacomb.Status {"hero":"Ann"`,
		gmcp(`Catacomb.Event {"type":"hit","view":"actor","text":"You hit for 5","data":{"attacker":"Ann","defender":"Monster 3","damage":5,"health_left":9},"tone":"gain"}`))
	for _, m := range gmcpIn(all) {
		if m[1] != "" && !json.Valid([]byte(m[1])) {
			t.Errorf("%s is not JSON: %q", m[0], m[1])
		}
	}
}

// lastGMCP decodes the latest message of a name.
func lastGMCP[T any](c *client, name string) (value T) {
	c.t.Helper()
	for _, m := range slices.Backward(gmcpIn(c.out.String())) {
		if m[0] == name {
			check(c.t, json.Unmarshal([]byte(m[1]), &value))
			break
		}
	}
	return value
}

// walkIntoAFight starts a Descent, and heads for each floor's stairs until something is in the way.
func walkIntoAFight(c *client) game.Status {
	c.t.Helper()
	for line, tries := "play descent", 0; tries < 100; tries++ {
		c.send(line)
		c.sync()
		switch s := lastGMCP[game.Status](c, "Catacomb.Status"); {
		case s.Enemies != nil:
			return s
		case s.ToExit == 0:
			line = "descend"
		case s.Room%s.Map.Cols == 0:
			line = "south"
		default:
			line = "east"
		}
	}
	c.t.Fatal("met no monster")
	return game.Status{}
}

func TestGMCPCarriesTheDescent(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).tcp()
	ann.write(doGMCP)
	ann.login("Ann")
	s := walkIntoAFight(ann)
	if foe := s.Enemies[0]; foe.Intent == "" || foe.Plan == "" || foe.Actions == nil || s.Sheet.Gear[0].Summary == "" {
		t.Errorf("no intent or no gear: %+v, %+v", foe, s.Sheet)
	}
	if !hasLabel(s.Map) || s.Map.Cells[s.Room-1].Mark != event.MonsterMark {
		t.Errorf("no note or no mark: %+v", s.Map.Cells)
	}
	contains(t, ann.out.String(), `Catacomb.Event {"type":"intents"`)

	ann.send("guard")
	ann.sync()
	s = lastGMCP[game.Status](ann, "Catacomb.Status")
	want := map[string]int{"hp": s.Health, "maxhp": s.MaxHealth, "gold": s.Gold, "breath": s.Sheet.Breath, "maxbreath": s.Sheet.MaxBreath}
	if got := lastGMCP[map[string]int](ann, "Char.Vitals"); !maps.Equal(got, want) {
		t.Errorf("the vitals are %v, want %v", got, want)
	}
}

// roomInfo is the part of Room.Info that a mapper reads.
type roomInfo struct {
	Num         int
	Area, Realm string
	Exits       map[string]int
	Doors       map[string]string
}

func TestGMCPCarriesARealm(t *testing.T) {
	t.Parallel()
	ann := startFen(t, "0").tcp()
	ann.write(doGMCP)
	ann.send("Ann")
	after := func(lines ...string) roomInfo {
		ann.send(lines...)
		ann.sync()
		return lastGMCP[roomInfo](ann, "Room.Info")
	}
	// Only the landing has a number of the builder's.
	landing, bank, back := after(), after("southeast"), after("northwest")
	if landing.Area != "Reed Marsh" || landing.Realm != "The Fen" || landing.Doors["d"] != "closed hatch" || landing.Exits["se"] != 0 {
		t.Errorf("the landing is %+v", landing)
	}
	if back.Num != landing.Num || bank.Exits["nw"] != landing.Num || back.Exits["se"] != bank.Num || back.Exits["punt"] != bank.Num {
		t.Errorf("the numbers disagree: %+v, %+v, %+v", landing, bank, back)
	}

	const bun = `{"id":"fen/bun","name":"bun","count":1}`
	after("take bun")
	contains(t, ann.out.String(), `{"location":"room","items":[{"id":"fen/trader","name":"trader","attrib":"mx","count":1,"icon":"humanoid"},{"id":"fen/bun","name":"bun","attrib":"t","count":2}`,
		`"name":"short sword","attrib":"l"`, bun, `Char.Status {"name":"Ann","class":"warden","realm":"The Fen","level":1,"xp":0,`)
	ann.write(gmcp("Char.Items.Inv"))
	ann.expect(`Char.Items.List {"location":"inv"`, bun)

	ann.send("east", "east", "attack eel")
	ann.expect(`"coins":40}`)
	if v := lastGMCP[map[string]int](ann, "Char.Vitals"); v["level"] < 2 || v["xp"] < v["lastxp"] || v["xp"] >= v["nextxp"] {
		t.Errorf("the vitals are %v", v)
	}

	script := "dofile('testdata/mudlet_stub.lua'); dofile('../clients/mudlet.lua')\n" +
		"gmcp.Char.Items = {}; function addSpecialExit(_, _, way) print('special ' .. way) end\n" + luaEvents(ann)
	contains(t, run(t, externalCommand(t, "lua5.1", "-"), script).ok(),
		"at Boardwalk in The Fen: Reed Marsh (1 0 0)", "Ferry Landing e to Boardwalk", "special punt", "level 1, XP 0/", "coins 40")

	after("play catacomb")
	contains(t, ann.out.String(), `Char.Items.List {"location":"inv","items":[]}`)
}

func TestGMCPSendsOnlyWhatIsAskedFor(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).tcp().login("Ann")
	lacks(t, ann.sync(), "\xff\xfa")
	ann.write(doGMCP + gmcp(`Core.Supports.Set ["Char 1"]`))
	ann.send("east")
	got := ann.expect(`Char.Vitals {"hp":98`) + ann.sync()
	lacks(t, got, "Room.Info", "Comm.", "Catacomb.")

	ann.write(gmcp(`Core.Supports.Add ["Room 1"]`) + gmcp(`Core.Supports.Remove ["Char"]`))
	ann.send("south")
	lacks(t, ann.expect(`Room.Info {"num":7009`)+ann.sync(), "Char.Vitals")
}

func TestMSSPCountsThePlayers(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.ssh().login("Ann")
	crawler := s.tcp()
	crawler.write(doMSSP)
	crawler.expect("\xff\xfa\x46")
	report := crawler.expect("\xff\xf0")
	if !regexp.MustCompile(`^\x01NAME\x02Catacomb\x01PLAYERS\x021\x01UPTIME\x02\d{10}\x01`).MatchString(report) {
		t.Errorf("the report is %q", report)
	}
}

func TestMSSPNamesTheTLSPortIfThereIsOne(t *testing.T) {
	t.Parallel()
	report := func(s *server) string {
		crawler := s.tcp()
		crawler.write(doMSSP)
		crawler.expect("\xff\xfa\x46")
		return crawler.expect("\xff\xf0")
	}
	certFile, keyFile := filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	writeCertificate(t, certFile, keyFile, 1)
	s := startServer(t, "--telnet-tls", loopback+":0", "--tls-cert", certFile, "--tls-key", keyFile)
	port := regexp.MustCompile(`-connect \S+:(\d+)`).FindStringSubmatch(s.welcome.String())[1]
	contains(t, report(s), "\x01TLS\x02"+port, "\x01SSL\x02"+port)
	lacks(t, report(startServer(t)), "TLS", "SSL")
}

// An inflater reads what follows the start of compression, and keeps the error that ended it.
type inflater struct {
	net.Conn
	plain io.Reader
	ended chan error
}

func (z *inflater) Read(p []byte) (n int, err error) {
	if z.plain == nil {
		z.plain, err = zlib.NewReader(z.Conn)
	}
	if err == nil {
		n, err = z.plain.Read(p)
	}
	if err != nil {
		z.ended <- err
	}
	return n, err
}

// compressedTelnet connects as a MUD client that has asked for compression.
func (s *server) compressedTelnet() (*client, *inflater) {
	t := s.t
	conn := s.dial("telnet")
	_, err := io.WriteString(conn, doEOR+doGMCP+doMCCP)
	check(t, err)
	check(t, conn.SetDeadline(time.Now().Add(6*patience)))
	for before, b := "", make([]byte, 1); !strings.HasSuffix(before, subnegotiation(0x56, "")); before += string(b) {
		_, err := io.ReadFull(conn, b)
		check(t, err)
	}
	z := &inflater{Conn: conn, ended: make(chan error, 1)}
	return stream(t, z), z
}

func TestEverythingAfterMCCPIsOneStreamAndPromptsAreNotHeldBack(t *testing.T) {
	t.Parallel()
	s := startServer(t, fightFlags...)
	ann, z := s.compressedTelnet()

	ann.send("Ann")
	ann.expect(wayQuestion + " " + endOfRecord)
	ann.send("password")
	ann.expect("\xff\xfb\x01", "New password: "+endOfRecord)
	ann.send(screenPassword, screenPassword)
	ann.expect("Password saved", endOfRecord)
	s.ssh().login("Bob").send("say hello")
	ann.expect("Comm.Channel.Text", "Bob says: hello\r\n")
	ann.quit()
	contains(t, ann.out.String(), "Char.Vitals")
	if err := <-z.ended; !errors.Is(err, io.EOF) {
		t.Errorf("the stream did not end with its checksum: %v", err)
	}
}

func TestMalformedGMCPIsDroppedWhileOthersPlayOn(t *testing.T) {
	t.Parallel()
	s := startServer(t, fightFlags...)
	ann, bob := s.tcp(), s.ssh().login("Bob")
	ann.write(doGMCP)
	ann.login("Ann")
	for _, message := range []string{
		"", " ", "Core.Hello {", "Core.Hello 7", `Core.Supports.Set {"Char":1}`, "Core.Supports.Set null", "Core.Supports.Set [1,[]]",
		"Core.Supports.Set " + strings.Repeat("[", 8000), "Core.Ping \x00\xc3", "No.Such.Module {}", "east\r\n",
	} {
		ann.write(gmcp(message))
	}
	ann.write("\xff\xfa\xc9Core.Hello " + strings.Repeat("x", 4<<20))
	bob.send("south")
	bob.expect("Bob at 1,0")

	ann.write("\xff\xf0")
	ann.send("east")
	lacks(t, ann.expect(`Char.Vitals {"hp":98`)+ann.sync(), "0,2", "xxx", "Core.Ping")
}

// luaValue writes decoded JSON as Mudlet would hold it.
func luaValue(value any) string {
	var fields []string
	switch v := value.(type) {
	case nil:
		return "nil"
	case string:
		return fmt.Sprintf("%q", v)
	case []any:
		for _, item := range v {
			fields = append(fields, luaValue(item))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			fields = append(fields, fmt.Sprintf("[%q]=%s", key, luaValue(v[key])))
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// luaEvents replays a client's messages as Mudlet would.
func luaEvents(c *client) (script string) {
	for _, m := range gmcpIn(c.out.String()) {
		var body any
		check(c.t, json.Unmarshal([]byte(m[1]), &body))
		script += fmt.Sprintf("gmcp.%s = %s; raiseEvent('gmcp.%[1]s')\n", m[0], luaValue(body))
	}
	return script
}

func TestTheMudletScriptFollowsRealMessagesInAStubOfMudlet(t *testing.T) {
	t.Parallel()
	const load = "dofile('../clients/mudlet.lua')\n"
	script := "dofile('testdata/mudlet_stub.lua')\n" + load + load + "raiseEvent('sysProtocolEnabled', 'GMCP')\n"
	lua := func() string { return run(t, externalCommand(t, "lua5.1", "-"), script).ok() }
	request := strings.TrimSpace(strings.TrimPrefix(lua(), "sent "))

	ann := startServer(t, fightFlags...).tcp()
	ann.write(doGMCP + gmcp(request))
	ann.login("Ann")
	for _, line := range []string{"east", "south", "play belfry", "north", "south", "play arena standard", "auto"} {
		ann.send(line)
		ann.sync()
	}
	foes := walkIntoAFight(ann).Enemies
	script += luaEvents(ann)
	script += "print('heard ' .. gmcp.Comm.Channel.Text.text); speedWalkDir = {'n', 'se', 'up', 'in'}; doSpeedWalk()\n"
	did := lua()
	contains(t, did, "heard You say: ", "typed north\ntyped southeast\ntyped up\ntyped in\n")
	occurs(t, did, "catacomb.health: Health 98/100, gold 0", 1)
	contains(t, did, "at 1,1 in Catacomb 7 (1 -1 0)", "0,1 s to 1,1", "1,1 n to 0,1",
		"at Causeway in The Drowned Abbey (0 1 0)", "Sea wall n to Causeway", "catacomb.enemy: ", "in camp (0 0 0)")
	target := foes[slices.IndexFunc(foes, func(foe game.FighterView) bool { return foe.Targeted })]
	contains(t, did, ", breath ", target.Plan, "at floor 1, 0,1 in The Descent (1 0 -1)")
}

func TestTheMudletScriptLaysOutADraftByItsExits(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp()
	ann.write(doGMCP + gmcp(`Core.Supports.Set ["Room 1"]`))
	ann.login("Ann").savePassword("secret1")
	s.admin("builder", "Ann").ok()
	ann.send("build new mill", "dig east The Loft")
	ann.expect(`"name":"The Loft"`)
	ann.sync()
	script := "dofile('testdata/mudlet_stub.lua'); dofile('../clients/mudlet.lua')\n" + luaEvents(ann)
	did := run(t, externalCommand(t, "lua5.1", "-"), script).ok()
	if !regexp.MustCompile(`at The Loft in .* \(1 0 0\)`).MatchString(did) {
		t.Errorf("the loft is not east of the first room:\n%s", did)
	}
}

func hasLabel(chart *event.Map) bool {
	for i := range chart.Cells {
		if chart.Label(i) != "" {
			return true
		}
	}
	return false
}
