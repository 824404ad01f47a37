package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content/wording"
	"catacomb/internal/wire"
)

var huertoFiles = map[string]string{
	"realm.toml": `title = "El huerto"
start = "casa/patio"
language = "es"
rules = "none"
`,
	"rules/huerto.toml": `[help]
riego = "Las plantas quieren agua."

[skill.riego]
name = "regadío"
summary = "moja las plantas"
for = "everyone"
outcomes = [{ tell = "El agua corre por los surcos." }]

[wording]
deed_skill = { actor = "Estás {who|she=mojada|he=mojado|a remojo}.", text = "{who} riega." }

[skill.correo]
for = "everyone"
outcomes = [{ tell = "El cartero lo lee todo." }]
`,
	"casa.toml": `name = "La casa"

[room.patio]
name = "El patio"
description = "Hay macetas."
exits = { west = "pozo" }

[room.pozo]
name = "El pozo"
description = "Es hondo."
exits = { east = "patio" }
`,
}

func inHuerto(t *testing.T, test func(r *testServer)) {
	t.Helper()
	onServer(t, func(r *testServer) {
		r.worlds = r.TempDir()
		r.must(os.MkdirAll(filepath.Join(r.worlds, "huerto", "rules"), 0o755))
		for name, contents := range huertoFiles {
			r.must(os.WriteFile(filepath.Join(r.worlds, "huerto", name), []byte(contents), 0o644))
		}
		r.restart()
		test(r)
	})
}

func (p *client) entersHuerto() *client {
	p.Helper()
	return p.types("play huerto").waits(commitTime).reads("Hay macetas.").skips()
}

func TestSpanishCommandsWorkBesideEnglishOnes(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		ana := r.arrive("Ana").entersHuerto()
		for _, line := range []string{"oeste", "o", "oes", "ir oeste", "west", "w", "1o"} {
			ana.types(line).reads("El pozo").types("este").reads("El patio")
		}
		for _, line := range []string{"mirar", "MIRA", "m", "look", "l"} {
			ana.skips().types(line).reads("Hay macetas.")
		}
		ana.types("órdenes\nordenes").reads("Las órdenes de aquí", "Las órdenes de aquí")
		ana.types("mirra").reads("¿Querías decir ")
		ana.types("term").reads("¿Terminar y perder tu personaje en El huerto (sí, no)?").types("quizá").reads("Responde sí o no")
		ana.types("si").reads("Hasta pronto, Ana.").isConnected(false)
	})
}

func TestARealmsSkillIsACommandOnlyThere(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		ana := r.arrive("Ana").entersHuerto()
		for _, line := range []string{"regadío", "regadio", "rega"} {
			ana.types(line).reads("El agua corre")
		}
		ana.types("órdenes").misses("atacar").misses("vender").misses("guard").reads("regadío")
		ana.types("ayuda regadio").reads("regadío", "moja las plantas")
		ana.types("ayuda riego").reads("Las plantas quieren agua.")
		ana.types("ayuda attack").reads("No hay ayuda sobre attack.")
		ana.types("jugar catacomb").reads("Ana at 0,0").types("regadio").reads("You can't move that way!")
		ana.types("commands").misses("regad").reads("The commands here")
	})
}

func TestASkillCannotTakeTheWordForPrivateTalk(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		r.keyed("Ana").entersHuerto().types("correo Ana un secreto").misses("cartero").reads("Tu carta está en el buzón de Ana.")
	})
}

func TestHelpInASpanishRealmHasNoEnglish(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		ana := r.arrive("Ana").entersHuerto().types("órdenes").reads("la explica):")
		for _, name := range strings.FieldsFunc(ana.unread(), func(r rune) bool { return strings.ContainsRune(", \n", r) }) {
			ana.types("ayuda " + name)
		}
		ana.types("ayuda\nayuda reinos\nayuda personajes\nayuda escribir\ngestos\najustes\nquién\nalias\ngrupo\nperfil\nhora")
		for english := range strings.SplitSeq(" the , you,You, and , is , of , to ,Type,NAME,TEXT ,ITEM,scripts", ",") {
			ana.misses(english)
		}
		ana.reads("Vuelve a mostrar dónde estás", "dar OBJETO a NOMBRE", "Son las ")
	})
}

func TestTalkIsWordedForItsListener(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		ana := r.arrive("Ana").entersHuerto()
		bob := r.arrive("Bob")
		bob.types("tell ana hi\nshout all").reads("You tell Ana: hi", "You shout: all")
		ana.reads("Bob te cuenta: hi", "Bob grita: all").types("responder hola").reads("Le cuentas a Bob: hola")
		ana.types("invitar bob\nquien").reads("Invitas a Bob a El huerto.", "Hay 2 personajes en línea:", "en la catacumba común")
		bob.reads("Ana tells you: hola", "Ana invites you to El huerto.").entersHuerto()
		bob.types("decir buenas\nsonreir a ana\nseguir ana").reads("Dices: buenas", "Sonríes a Ana.", "Ahora sigues a Ana.")
		ana.reads("Bob llega.", "Bob dice: buenas", "* Bob te sonríe.", "Bob ahora te sigue.")
	})
}

func TestASecondConnectionIsSentTheVocabularyAgain(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		first := r.keyed("Ana").entersHuerto()
		r.keyed("Ana").waits(commitTime).types("regadio").reads("El agua corre")
		first.reads("Tu personaje ha entrado desde otro sitio")
	})
}

func TestAHerosGenderIsKeptAndReachesTheirZone(t *testing.T) {
	inHuerto(t, func(r *testServer) {
		ana := r.keyed("Ana").entersHuerto().types("regadio").reads("Estás a remojo.")
		ana.types("ajustes género otro").reads("neutro, femenino o masculino")
		ana.types("ajustes genero femenino\nregadio").reads("Género pasa a femenino.", "Estás mojada.").types("terminar")
		r.keyed("Ana").waits(commitTime).types("regadio").reads("Estás mojada.")

		r.arrive("Bob").types("settings gender masculine").reads("Gender is now masculine.").
			entersHuerto().types("identificarse").reads("Bob es un invitado")
	})
}

func TestFixedSentencesAreTranslated(t *testing.T) {
	spanish := wording.New("es", nil)
	for _, sentence := range []wire.Farewell{
		wire.TooSlow, wire.TakenOver, wire.Kicked, wire.IdledOut, wire.ServerFault, wire.ShuttingDown, wire.GatewayStopping, wire.TookOver,
	} {
		if spanish.Translate(string(sentence)) == string(sentence) {
			t.Errorf("no phrase has the English text %q", sentence)
		}
	}
}
