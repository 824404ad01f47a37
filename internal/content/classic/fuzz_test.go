package classic

import (
	"errors"
	"strings"
	"testing"

	"catacomb/internal/content/classic/circle"
	"catacomb/internal/content/native/roundtrip"
	"catacomb/internal/content/worldfile"
)

// checkRoundTrip checks that any world that loads can be written as realm files, and read back from them unchanged.
func checkRoundTrip(t *testing.T, world files) {
	got, err := LoadFS(world.fs(), "test")
	if err != nil {
		if _, isProblem := errors.AsType[worldfile.Problem](err); !isProblem || !strings.Contains(err.Error(), "there is no room here") {
			t.Fatal(err)
		}
	} else if err := roundtrip.Check(got.Layout); err != nil {
		t.Fatal(err)
	}
}

func FuzzCircle(f *testing.F) {
	world := testWorld(f, "saltings")
	for _, zone := range []string{"30", "84"} {
		of := func(kind string) string { return world[kind+"/"+zone+"."+kind] }
		f.Add(of("zon"), of("wld"), of("mob"), of("obj"), of("shp"), of("trg"))
	}
	small := circleWith("M 0 11 1 1; G 1 23 9; P 1 21 9 23; D 0 1 0 2")
	f.Add(small["0.zon"], small["0.wld"], small["0.mob"], small["0.obj"], "", "")
	f.Fuzz(func(t *testing.T, zon, wld, mob, obj, shp, trg string) {
		world := files{}
		for i, file := range []string{zon, wld, mob, obj, shp, trg} {
			world["a."+circle.Kinds[i]] = file
		}
		world["a.qst"] = trg
		world["help/a.hlp"] = trg
		checkRoundTrip(t, world)
	})
}

func FuzzMerc(f *testing.F) {
	world := testWorld(f, "highmoor")
	for _, name := range []string{"peat.are", "cairn.are", "tarn.are"} {
		f.Add(world[name])
	}
	f.Add(strings.TrimSuffix(world["notes.are"], "#$\n") + "#ROOMS\n" + twoRooms)
	f.Fuzz(func(t *testing.T, file string) { checkRoundTrip(t, files{"a.are": file}) })
}

// FuzzText puts the same text in every sort of string, which mutating whole files seldom does.
func FuzzText(f *testing.F) {
	for _, text := range []string{"A {rred{x one", "  +--+\n  |  |\n\n\"\"\" \\", "Ünï-cödé, ﬁne\u00a0İ e\u0301 \u200d", "by Bob ."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fill := strings.NewReplacer("%", text).Replace
		checkRoundTrip(t, files{
			"a.zon": fill("#0\n%~\n%~\n0 99 1 2\n* %\nS\n"),
			"a.wld": fill("#1\n%~\n%~\n0 0 0\nD0\n%~\n%~\n1 -1 1\nD1\n%~\n%~\n1 -1 -1\nE\n%~\n%~\nS\n"),
			"a.obj": fill("#1\n%~\n%~\n%~\n%~\n16 0 1\n0 0 0 0\n1 1 1\n#2\n%~\n~\n~\n~\n8 0 1\n0 0 0 0\n1 1 1\n"),
		})
	})
}

// A reader that searched the rest of the file for every record would be slow on each of these.
func TestRubbishTakesTimeInProportionToItsSize(t *testing.T) {
	const n = 20_000
	many := func(s string) string { return strings.Repeat(s, n) }
	for name, file := range map[string]string{
		"headers.wld":  many("#5\nx\n") + "~\n~\n",
		"no-tilde.mob": many("#5\n"),
		"blanks.obj":   many("#5\n") + many("    \n") + "x~\n~\n~\n~\n",
		"tildes.wld":   "#5\n~\n~\n0 0 0 0 0 0\n" + many("E\n~x\n~x\n"),
		"headers.are":  "#ROOMS\n" + many("#5\nx\n") + "~\n~\n",
		"sections.are": many("#ROOMS\n#5\n"),
		"one-line.are": "#ROOMS " + many("#5 a~ b~ 0 0 0 S "),
	} {
		world := files{name: file}
		if strings.HasSuffix(name, ".are") {
			world["0.are"] = "#ROOMS\n" + twoRooms
		} else {
			world["0.wld"] = twoRooms
		}
		equal(t, name, world.load(t).exits(1), "north 2 open")
	}
}
