# Typesets `clverify --help` as a man page. The help has a summary line; groups, each a heading that
# ends in a colon and then indented entries, with two spaces before an entry's meaning; and prose.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/\^/, "\\(ha", text)
    return "\\&" text
}

function enter(name) {
    if (name != section)
        print ".SH " name
    section = name
}

function open_group(first_entry) {
    if (heading == "Usage") {
        enter("SYNOPSIS")
    } else if (first_entry ~ /^-/) {
        enter("OPTIONS")
        print ".SS " escaped(heading)
    } else {
        enter(toupper(heading))
    }
    heading = ""
}

function print_entry(line,    gap) {
    if (line ~ /^--[^ ]+ [^ a-z][^ ]* [^ ]/) # a flag too long for its column
        gap = match(line, /^[^ ]+ [^ ]+/) + RLENGTH
    else
        gap = index(line, "  ")
    if (!gap) {
        print ".PP\n.B " escaped(line)
        return
    }
    print ".TP\n.B " escaped(substr(line, 1, gap - 1))
    line = substr(line, gap)
    sub(/^ +/, "", line)
    print escaped(line)
}

NR == 1 {
    sub(/\.$/, "")
    print ".TH CLVERIFY 1 \"\" \"clverify " version "\" \"User Commands\"\n.nh\n.ad l"
    enter("NAME")
    print "clverify \\- " tolower(substr($0, 1, 1)) substr($0, 2)
    next
}
/^$/ { in_prose = 0; next }
/^[^ ].*:$/ && !in_prose { heading = substr($0, 1, length($0) - 1); next }
/^   / { sub(/^ +/, ""); print escaped($0); next } # an entry goes on
/^  / {
    if (heading != "")
        open_group(substr($0, 3))
    print_entry(substr($0, 3))
    next
}
!in_prose {
    if (sub(/^Exit status: /, ""))
        enter("EXIT STATUS")
    else if (section == "SYNOPSIS")
        enter("DESCRIPTION")
    else if (section == "DESCRIPTION" || section == "NOTES")
        print ".PP"
    else
        enter("NOTES")
    in_prose = 1
}
{ print escaped($0) }
