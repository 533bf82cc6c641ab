# Usage: cmake -DHEEL=PROGRAM -DHELP2MAN=PROGRAM -DFOLDER=FOLDER -P manuals.cmake
# Writes a man page for heel and for each of its commands, and the shell completions.
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER}/man1 ${FOLDER}/bash-completion/completions ${FOLDER}/zsh/vendor-completions)

function(write_output path)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE ${FOLDER}/${path} "${text}")
endfunction()

function(write_page page summary help_option see_also)
    execute_process(COMMAND ${HELP2MAN} --no-info --name=${summary} --help-option=${help_option} ${HEEL}
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(TOUPPER ${page} title)
    string(REPLACE ".TH HEEL " ".TH ${title} " text "${text}")
    string(REPLACE ".SH NAME\nheel " ".SH NAME\n${page} " text "${text}")
    string(REPLACE ".SH EXAMPLES\n.IP\n" ".SH EXAMPLES\n.nf\n" text "${text}")
    string(REGEX REPLACE ".PP\nExit status: ([^\n]*)" ".SH \"EXIT STATUS\"\n\\1" text "${text}")
    file(WRITE ${FOLDER}/man1/${page}.1 "${text}.fi\n.SH \"SEE ALSO\"\n${see_also}\n")
endfunction()

if(HELP2MAN)
    execute_process(COMMAND ${HEEL} --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE ";" "," overview "${overview}")
    string(REGEX MATCH "Commands:\n(  [^\n]*\n)+" commands "${overview}")
    string(REGEX MATCHALL "  [^\n]+" commands "${commands}")
    foreach(line IN LISTS commands)
        string(REGEX MATCH "^  ([a-z]+) +(.*)" line "${line}")
        write_page(heel-${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" "${CMAKE_MATCH_1} --help" ".BR heel (1)")
        list(APPEND pages ".BR heel-${CMAKE_MATCH_1} (1)")
    endforeach()
    list(JOIN pages ",\n" pages)
    write_page(heel "benchmark and regression harness for follower AI" --help "${pages}")
endif()

write_output(zsh/vendor-completions/_heel ${HEEL} completion zsh)
write_output(bash-completion/completions/heel ${HEEL} completion bash)
