# At a tag: goreleaser release --clean. Anywhere else, add --snapshot. The packages go to dist/.
version: 2
project_name: catacomb

before:
  hooks:
    - go run ./packaging/docs build/docs

builds:
  - main: ./cmd/mud
    binary: mud
    env: [CGO_ENABLED=0]
    # .ci/packages replaces this line, to build for one machine only.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    ldflags: ["-s -w -X catacomb/internal/ops/version.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

snapshot:
  version_template: "{{ incpatch .Version }}-dev.g{{ .ShortCommit }}{{ if .IsGitDirty }}.dirty{{ end }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - { src: build/docs, dst: . }
      - { src: packaging/completions/mud.*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The Catacomb authors <catacomb@example.invalid>
    description: |-
      multiplayer MUD server for SSH, telnet and the browser
      Friends type one command, give a name, and explore the same catacomb.
    license: MIT
    section: games
    dependencies: [passwd]
    contents:
      - { src: packaging/catacomb.service, dst: /lib/systemd/system/catacomb.service }
      - { src: packaging/catacomb.toml, dst: /etc/catacomb/catacomb.toml, type: config }
      - { src: packaging/completions/mud.bash, dst: /usr/share/bash-completion/completions/mud }
      - { src: packaging/completions/mud.zsh, dst: /usr/share/zsh/vendor-completions/_mud }
      - { src: packaging/completions/mud.fish, dst: /usr/share/fish/vendor_completions.d/mud.fish }
      - { src: LICENSE, dst: /usr/share/doc/catacomb/copyright }
      - { src: build/docs, dst: /usr/share/doc/catacomb, type: tree }
    scripts:
      postinstall: packaging/debian/postinst
      preremove: packaging/debian/prerm
      postremove: packaging/debian/postrm

changelog:
  disable: true

release:
  disable: true
