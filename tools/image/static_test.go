package main

import (
	"debug/elf"
	"encoding/binary"
	"strings"
	"testing"
)

// executable is the least that debug/elf reads as a program.
type executable struct {
	Header  elf.Header64
	Segment elf.Prog64
}

// staticAMD64 returns a static Linux executable for amd64, after the given changes.
func staticAMD64(t *testing.T, changes ...func(*executable)) []byte {
	t.Helper()
	program := executable{
		Header: elf.Header64{
			Ident:     [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
			Type:      uint16(elf.ET_EXEC),
			Machine:   uint16(elf.EM_X86_64),
			Version:   uint32(elf.EV_CURRENT),
			Entry:     0x400000,
			Phoff:     64,
			Phentsize: 56,
			Phnum:     1,
		},
		Segment: elf.Prog64{Type: uint32(elf.PT_LOAD)},
	}
	for _, change := range changes {
		change(&program)
	}
	encoded, err := binary.Append(nil, binary.LittleEndian, program)
	must(t, err)
	return encoded
}

func TestCheckStatic(t *testing.T) {
	arm64 := func(e *executable) { e.Header.Machine = uint16(elf.EM_AARCH64) }
	positionIndependent := func(e *executable) { e.Header.Type = uint16(elf.ET_DYN) }
	noEntry := func(e *executable) { e.Header.Entry = 0 }
	freeBSD := func(e *executable) { e.Header.Ident[elf.EI_OSABI] = byte(elf.ELFOSABI_FREEBSD) }
	dynamic := func(e *executable) { e.Segment.Type = uint32(elf.PT_INTERP) }

	tests := []struct {
		name    string
		binary  []byte
		arch    string
		wantErr string
	}{
		{"amd64", staticAMD64(t), "amd64", ""},
		{"arm64", staticAMD64(t, arm64), "arm64", ""},
		{"position-independent", staticAMD64(t, positionIndependent), "amd64", ""},
		{"dynamically linked", staticAMD64(t, dynamic), "amd64", "CGO_ENABLED=0"},
		{"another architecture", staticAMD64(t), "arm64", "GOARCH=arm64"},
		{"another system", staticAMD64(t, freeBSD), "amd64", "GOOS=linux"},
		{"library", staticAMD64(t, positionIndependent, noEntry), "amd64", "not a program"},
		{"script", []byte("#!/bin/sh\necho hello, world\n"), "amd64", "not a Linux executable"},
		{"empty file", nil, "amd64", "not a Linux executable"},
		{"unknown architecture", staticAMD64(t), "x86_64", "not one of [amd64 arm64]"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			err := checkStatic(test.binary, test.arch)
			if test.wantErr == "" {
				must(t, err)
			} else if err == nil || !strings.Contains(err.Error(), test.wantErr) {
				t.Errorf("got error %v, want one with %q", err, test.wantErr)
			}
		})
	}
}
