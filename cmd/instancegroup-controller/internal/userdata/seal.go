package userdata

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The seal and the fingerprint are stored in users' launch templates. A change to either replaces their nodes.
const (
	sealPrefix  = "# instancegroup-controller seal "
	sealVersion = "v1"
	checksumKey = " checksum="
)

var (
	anySeal    = regexp.MustCompile(`(?m)^` + sealPrefix + `(v\d+) .*$`)
	sealFields = regexp.MustCompile(` inputs=([0-9a-f]{64})` + checksumKey + `([0-9a-f]{64})$`)
)

// fingerprint digests one line for each input that is set: its name, and then its values in hex. The lines are sorted,
// so a new kind of input leaves the fingerprint alone wherever it is not used.
func (in *inputs) fingerprint() string {
	var lines []string
	add := func(name string, values ...string) {
		if values[0] == "" {
			return
		}
		for _, value := range values {
			name += " " + hex.EncodeToString([]byte(value))
		}
		lines = append(lines, name+"\n")
	}
	add("family", string(in.family))
	add("cluster", in.cluster)
	add("endpoint", in.endpoint)
	add("ca", in.ca)
	add("serviceCIDR", in.serviceCIDR)
	add("runtime", in.runtime)
	add("arguments", in.arguments)
	if in.maxPods > 0 {
		add("maxPods", strconv.FormatInt(in.maxPods, 10))
	}
	for key, value := range in.labels {
		add("label", key, value)
	}
	for _, t := range in.taints {
		add("taint", t.key, t.value, t.effect)
	}
	for _, m := range in.mounts {
		add("mount", m.path, m.device, m.fileSystem, strconv.FormatBool(m.persistent))
	}
	for name, scripts := range map[string]stage{"pre": in.pre, "post": in.post, "nodeConfig": in.nodeConfig} {
		for i, one := range scripts {
			add(name, strconv.Itoa(i), one.text)
		}
	}
	slices.Sort(lines)
	return digest(strings.Join(lines, ""))
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// openSeal is the seal without its checksum. It must come before any text of the user's.
func (in *inputs) openSeal() string {
	return sealPrefix + sealVersion + " inputs=" + in.fingerprint() + checksumKey + "\n"
}

// closeSeal fills in the checksum, which covers all the rest, the fingerprint included.
func closeSeal(text string) string {
	return strings.Replace(text, checksumKey, checksumKey+digest(text), 1)
}

// examineSeal judges text by its seal, if it has one of its own.
func (in *inputs) examineSeal(text string) (Examination, bool) {
	at := anySeal.FindStringSubmatchIndex(text)
	if at == nil {
		return Examination{}, false
	}
	line, version, end := text[at[0]:at[1]], text[at[2]:at[3]], at[1]
	fields := sealFields.FindStringSubmatch(line)
	switch {
	case version == sealVersion && fields != nil && digest(text[:end-len(fields[2])]+text[end:]) == fields[2]:
		return Examination{Verdict: Sealed, Fingerprint: fields[1]}, true
	case strings.Contains(slices.Concat(in.pre, in.nodeConfig, in.post).text(), strings.TrimSpace(line)):
		return Examination{}, false // It was pasted into a script.
	case version != sealVersion:
		return Examination{Verdict: Unreadable}, true // A later release wrote it.
	default:
		return Examination{Verdict: Tampered}, true
	}
}
