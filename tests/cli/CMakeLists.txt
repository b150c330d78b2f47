foreach(topic commands outputs refusals render run)
    wavetank_python_test(cli_${topic} ${topic}_test.py)
endforeach()
