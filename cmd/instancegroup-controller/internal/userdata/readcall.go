package userdata

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// callSyntax says how a family's bootstrap script is called. Option names are in lower case.
type callSyntax struct {
	// command matches up to the first argument, and kubelet up to the opening quote of the kubelet's flags.
	command, kubelet *regexp.Regexp
	// continuation joins a line to the next.
	continuation string
	// cluster is empty where the name stands alone.
	cluster, endpoint, ca, runtime string
}

var (
	shellCall = callSyntax{
		command: regexp.MustCompile(`(?m)^[ \t]*(?:sudo )?/etc/eks/bootstrap\.sh[ \t]`),
		kubelet: regexp.MustCompile(`^[^\n]*?(--kubelet-extra-args[ \t]+')`), continuation: "\\\n",
		endpoint: "--apiserver-endpoint", ca: "--b64-cluster-ca", runtime: "--container-runtime",
	}
	windowsCall = callSyntax{
		command: regexp.MustCompile(`(?mi)^[ \t]*&[ \t]*(?:\$\w*Bootstrap\w*|"[^"\n]*Start-EKSBootstrap\.ps1")[ \t]`),
		kubelet: regexp.MustCompile(`(?i)^[^\n]*?(-KubeletExtraArgs[ \t]+')`), continuation: "`\n",
		cluster: "-eksclustername", endpoint: "-apiserverendpoint", ca: "-base64clusterca", runtime: "-containerruntime",
	}
)

// readCall reads the one call of the bootstrap script.
func (r *reading) readCall(text string, syntax callSyntax, arguments string) bool {
	calls := syntax.command.FindAllStringIndex(text, 2)
	if len(calls) != 1 {
		return false
	}
	r.joinsAt = calls[0][0]
	call := strings.ReplaceAll(text[calls[0][1]:], syntax.continuation, " ")
	arguments = strings.TrimSpace(strings.ReplaceAll(arguments, syntax.continuation, " "))
	at := syntax.kubelet.FindStringSubmatchIndex(call)
	if at == nil {
		return false
	}
	before, quoted := call[:at[2]], call[at[3]:]

	// The user's arguments were pasted between the quotes, with any quotes of their own.
	if strings.Contains(arguments, "'") {
		head, tail, found := strings.Cut(quoted, arguments)
		if !found || strings.Contains(head, "'") {
			return false
		}
		quoted, arguments = head+" "+tail, ""
	}
	flags, after, closed := strings.Cut(quoted, "'")
	after, _, _ = strings.Cut(after, "\n")
	if !closed || after != "" && after[0] != ' ' || strings.Count(after, "'")%2 != 0 {
		return false
	}

	options := readOptions(before + " " + after)
	r.cluster, r.endpoint = options[syntax.cluster], options[syntax.endpoint]
	r.ca, r.runtime = options[syntax.ca], options[syntax.runtime]
	computed := strings.ContainsAny(r.cluster+r.endpoint+r.ca+r.runtime, "$`")
	return r.cluster != "" && !computed && r.readKubeletFlags(flags, arguments)
}

// readOptions maps each option to the word after it, and the empty name to the first word that stands alone.
func readOptions(line string) map[string]string {
	options, name := map[string]string{}, ""
	for word := range strings.FieldsSeq(line) {
		if strings.HasPrefix(word, "-") {
			name = strings.ToLower(word)
			continue
		}
		options[name], name = cmp.Or(options[name], strings.Trim(word, `"'`)), ""
	}
	return options
}

// readKubeletFlags takes out the user's arguments first, since they may repeat any of the flags that it looks for.
func (r *reading) readKubeletFlags(flags, arguments string) bool {
	words := strings.Fields(flags)
	if own := strings.Fields(arguments); len(own) > 0 {
		words, r.lacksArguments = without(words, own)
	}
	seen := map[string]string{}
	for i := 0; i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		if !joined && i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
			i++
			value = words[i]
		}
		if _, again := seen[name]; again || name != labelsFlag && name != taintsFlag && name != maxPodsFlag {
			r.otherArguments = true
			continue
		}
		if strings.HasPrefix(value, `"`) {
			value = strings.TrimSuffix(value[1:], `"`)
		}
		seen[name] = value
	}

	comma := func(c rune) bool { return c == ',' }
	r.labels = map[string]string{}
	for label := range strings.FieldsFuncSeq(seen[labelsFlag], comma) {
		key, value, _ := strings.Cut(label, "=")
		r.labels[key] = value
	}
	for text := range strings.FieldsFuncSeq(seen[taintsFlag], comma) {
		r.taints = append(r.taints, parseTaint(text))
	}
	var err error
	if count := seen[maxPodsFlag]; count != "" {
		r.maxPods, err = strconv.ParseInt(count, 10, 64)
	}
	return err == nil && len(r.labels) > 0 && !strings.ContainsAny(seen[labelsFlag]+seen[taintsFlag], "$`")
}

// without removes one occurrence of each of the own words. If any is lacking, it removes none.
func without(words, own []string) (rest []string, lacking bool) {
	rest = slices.Clone(words)
	for _, word := range own {
		at := slices.Index(rest, word)
		if at < 0 {
			return words, true
		}
		rest = slices.Delete(rest, at, at+1)
	}
	return rest, false
}

func parseTaint(text string) taint {
	pair, effect, _ := strings.Cut(text, ":")
	key, value, _ := strings.Cut(pair, "=")
	return taint{key, strings.Trim(value, `"`), effect}
}
