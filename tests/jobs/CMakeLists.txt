lanelife_add_test(jobs_test SOURCES ../render/picture_test.cpp batch_runner_test.cpp long_run_test.cpp
                  LIBRARIES lanelife_jobs)
lanelife_unity_build(jobs_test)
